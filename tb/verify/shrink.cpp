#include "tb/verify/shrink.h"

#include <algorithm>
#include <tuple>

namespace rastersim::verify {
namespace {

// Bounds the work on a fault that needs very many inputs, such as a counter that wraps.
constexpr Count kProbeBudget = 400'000;

// Every step lowers this, so shrinking ends.
auto complexity(const Probe& p, const FrameFormat& format) {
  const golden::Point corner = golden::sample_point(p.with_samples(format), p.box.x0, p.box.y0, 0);
  std::int64_t distance = 0;
  int fractions = 0;
  for (const golden::Point& v : p.vertices) {
    distance += (std::abs(v.x - corner.x) + std::abs(v.y - corner.y)) / (4 * format.pixel_size());
    for (const std::int64_t coordinate : {v.x, v.y}) {
      for (Subpixel grid = format.pixel_size(); coordinate % grid != 0; grid /= 2) ++fractions;
    }
  }
  const Traffic& t = p.traffic;
  const int options = (p.cull != Cull::kNone) + (p.front_face == FrontFace::kClockwise) +
                      p.say_inside + (p.masks != 0) + p.tag + p.samples + p.steps;
  return std::tuple(std::int64_t{t.stalls}, t.gap + t.hold + t.reset_after, options,
                    p.box.width() + p.box.height(), p.box.x0 + p.box.y0, distance, fractions);
}

class Variants {
 public:
  Variants(const Probe& probe, const FrameFormat& format)
      : probe_(probe), format_(probe.with_samples(format)) {
    add_traffic();
    add().cull = Cull::kNone;
    add().front_face = FrontFace::kCounterClockwise;
    add().say_inside = false;
    add().masks = 0;
    for (const int tag : {0, 1, probe.tag / 2}) add().tag = tag;
    for (const int steps : {1, (probe.steps + 1) / 2}) add().steps = steps;
    for (int samples = 1; samples < probe.samples; samples *= 2) add().samples = samples;
    add_for_axis(&Box::x0, &Box::x1, &golden::Point::x);
    add_for_axis(&Box::y0, &Box::y1, &golden::Point::y);
    add_closer_vertices();
  }

  const std::vector<Probe>& all() const { return all_; }

 private:
  Probe& add() { return all_.emplace_back(probe_); }

  void add_traffic() {
    add().traffic = {};
    add().traffic.stalls = 0;
    add().traffic = {probe_.traffic.gap, probe_.traffic.hold + 16, 0, probe_.traffic.reset_after};
    for (int digit = 0; digit < 8; ++digit) add().traffic.stalls &= ~(0xFU << 4 * digit);
    for (int Traffic::* field : {&Traffic::gap, &Traffic::hold, &Traffic::reset_after}) {
      const int value = probe_.traffic.*field;
      for (const int less : {0, value / 2, std::max(value - 1, 0)}) add().traffic.*field = less;
    }
  }

  void add_for_axis(Pixel Box::* first, Pixel Box::* end, std::int64_t golden::Point::* axis) {
    const Pixel low = probe_.box.*first;
    const Pixel high = probe_.box.*end;
    add().box.*end = (low + high) / 2;
    add().box.*first = (low + high + 1) / 2;
    add().box.*end = high - 1;
    add().box.*first = low + 1;
    for (Pixel grid = 1; grid <= low; grid *= 2) {
      for (const Pixel shift : {align_down(low, grid), grid}) {
        Probe& moved = add();
        moved.box.*first -= shift;
        moved.box.*end -= shift;
        for (golden::Point& v : moved.vertices) v.*axis -= shift * format_.pixel_size();
      }
    }
    for (int i = 0; i < 3; ++i) {
      for (std::int64_t grid = format_.pixel_size(); grid > 1; grid /= 2) {
        const std::int64_t below = probe_.vertices[i].*axis & -grid;
        for (const std::int64_t to : {below, below + grid}) add().vertices[i].*axis = to;
      }
    }
  }

  // Toward the box's first sample, which keeps a tie there, or toward another vertex.
  void add_closer_vertices() {
    const auto& v = probe_.vertices;
    const auto halfway = [](golden::Point from, golden::Point to) {
      return golden::Point{to.x + (from.x - to.x) / 2, to.y + (from.y - to.y) / 2};
    };
    for (int sample = 0; sample < format_.samples; ++sample) {
      const golden::Point to = golden::sample_point(format_, probe_.box.x0, probe_.box.y0, sample);
      add().vertices = {halfway(v[0], to), halfway(v[1], to), halfway(v[2], to)};
      for (int i = 0; i < 3; ++i) {
        add().vertices[i] = to;
        add().vertices[i] = halfway(v[i], to);
      }
    }
    for (int i = 0; i < 3; ++i) {
      for (const int other : {1, 2}) add().vertices[i] = halfway(v[i], v[(i + other) % 3]);
    }
  }

  const Probe& probe_;
  FrameFormat format_;
  std::vector<Probe> all_;
};

class Shrinker {
 public:
  Shrinker(Stimulus failing, const Reach& reach, const FrameFormat& format, const FailsOn& fails)
      : best_(std::move(failing)), reach_(reach), format_(format), fails_(fails) {}

  Stimulus run() {
    for (bool changed = true; changed;) {
      changed = drop_probes();
      changed |= best_.noise != 0 && adopt({best_.name, best_.probes, 0});
      for (std::size_t i = 0; i < best_.probes.size(); ++i) {
        while (simplify(i)) changed = true;
      }
    }
    return best_;
  }

 private:
  bool adopt(Stimulus candidate) {
    budget_ -= std::ssize(candidate.probes) + 1;
    if (budget_ < 0 || !fails_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  // Leaves out runs of probes, ever shorter, from the end first.
  bool drop_probes() {
    const std::size_t before = best_.probes.size();
    for (auto run = std::ssize(best_.probes); run > 0; run /= 2) {
      for (auto end = std::ssize(best_.probes); end > 0 && budget_ > 0; end -= run) {
        Stimulus candidate = best_;
        const auto begin = candidate.probes.begin();
        candidate.probes.erase(begin + std::max<std::ptrdiff_t>(end - run, 0), begin + end);
        adopt(std::move(candidate));
      }
    }
    return best_.probes.size() < before;
  }

  bool simplify(std::size_t index) {
    const Probe probe = best_.probes[index];
    const Variants variants(probe, format_);
    return std::ranges::any_of(variants.all(), [&](const Probe& variant) {
      if (budget_ < 0 || !is_legal(variant, reach_, format_) ||
          complexity(variant, format_) >= complexity(probe, format_)) {
        return false;
      }
      Stimulus candidate = best_;
      candidate.probes[index] = variant;
      return adopt(std::move(candidate));
    });
  }

  Stimulus best_;
  const Reach& reach_;
  const FrameFormat& format_;
  const FailsOn& fails_;
  Count budget_ = kProbeBudget;
};

}  // namespace

Stimulus shrink(Stimulus failing, const Reach& reach, const FrameFormat& format,
                const FailsOn& fails) {
  return Shrinker(std::move(failing), reach, format, fails).run();
}

}  // namespace rastersim::verify
