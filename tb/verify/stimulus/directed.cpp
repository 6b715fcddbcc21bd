#include <algorithm>

#include "tb/verify/stimulus/plan.h"

namespace rastersim::verify {
namespace {

using Vertices = std::array<golden::Point, 3>;

struct Case {
  Vertices vertices;
  Box box;
};

std::vector<Case> directed_cases(const FrameFormat& format) {
  const Box near{0, 0, 12, 12};
  std::vector<Case> cases;
  const auto add = [&](std::array<double, 6> p) {
    const auto point = [&](int i) {
      return golden::Point{format.snap(p[i]), format.snap(p[i + 1])};
    };
    cases.push_back({{point(0), point(2), point(4)}, near});
  };
  // Squares cut on each diagonal, with sides through pixel centres, and through pixel corners.
  for (const double low : {0.5, 0.0}) {
    const double high = low + 8;
    add({low, low, high, low, high, high});
    add({low, low, high, high, low, high});
    add({low, low, high, low, low, high});
    add({high, low, high, high, low, high});
  }
  add({0, 0, 3, 2, 8, 9});  // Neighbours that must leave no gap.
  add({0, 0, 8, 9, 1, 7});
  add({2, 2, 2.45, 2, 2.45, 2.4});  // It covers a sample at 4x, and none at 1x.
  add({0, 0, 4, 4, 8, 8});
  add({0, 0, 100, 0, 0, 100});

  // The least triangle at a sample, and the greatest, at each corner of the frame.
  const std::int64_t limit = coordinate_limit(format);
  const Pixel side = widest_frame(format).x1;
  const golden::Point s = golden::sample_point(format, 1, 1, 0);
  cases.push_back({{s, {s.x + 1, s.y}, {s.x, s.y + 1}}, near});
  const std::array<golden::Point, 4> band{
      {{-limit, -limit}, {limit, -limit}, {limit, limit}, {-limit, limit}}};
  for (int i = 0; i < 4; ++i) {
    for (const Pixel x : {0, side - 4}) {
      for (const Pixel y : {0, side - 4}) {
        cases.push_back({{band[i], band[(i + 1) % 4], band[(i + 2) % 4]}, {x, y, x + 4, y + 4}});
      }
    }
  }
  cases.push_back({{band[0], band[1], band[2]}, {}});
  return cases;
}

}  // namespace

Stimulus directed_stimulus(const Block& block) {
  Stimulus stimulus{"directed", {}};
  const Pixel side = block.reach.one_tile ? block.reach.side : kMaxFrameSide;
  for (const int samples : block.reach.sample_counts) {
    Probe probe;
    probe.samples = samples;
    const FrameFormat format = probe.with_samples(block.links.format);
    for (const auto& [vertices, box] : directed_cases(format)) {
      std::array order{0, 1, 2};
      do {
        probe.vertices = {vertices[order[0]], vertices[order[1]], vertices[order[2]]};
        const Pixel x = align_down(box.x0, side);
        const Pixel y = align_down(box.y0, side);
        probe.box = intersect(box, {x, y, x + side, y + side});
        probe.say_inside = order[0] == 1;
        ++probe.tag;
        if (is_legal(probe, block.reach, format)) stimulus.probes.push_back(probe);
      } while (std::ranges::next_permutation(order).found);
    }
  }
  return stimulus;
}

}  // namespace rastersim::verify
