#include "tb/verify/blocks/links.h"

#include <bit>

namespace rastersim::verify {

Link& Link::add(const std::string& part, int width, int count, bool is_signed) {
  ports.push_back({name + "_" + part + (is_input ? "_i" : "_o"), width, count, is_signed});
  return *this;
}

golden::Point Links::corner(Pixel x, Pixel y) const {
  return {std::int64_t{x} * format.pixel_size(), std::int64_t{y} * format.pixel_size()};
}

Box Links::stamp_at(Pixel x, Pixel y) const {
  const Pixel left = x - x % stamp.width;
  const Pixel top = y - y % stamp.height;
  return {left, top, left + stamp.width, top + stamp.height};
}

Link Links::boxed(const std::string& name, bool is_input) const {
  Link link{name, is_input};
  add_box(link.add("tag", kTagBits));
  link.add("a", slope_bits(), 3, true).add("b", slope_bits(), 3, true).add("bias", 1, 3);
  return link.add("origin", 2 * slope_bits(), 3, true);
}

Beat Links::boxed(const Probe& probe, const golden::Triangle& triangle, const Box& box) const {
  Beat beat{probe.tag};
  add_box(beat, box);
  const auto add = [&](const auto& values) {
    beat.insert(beat.end(), values.begin(), values.end());
  };
  const auto slopes = [&](golden::Point step) {
    std::array<EdgeValue, 3> values = triangle.edges(step);
    for (int i = 0; i < 3; ++i) values[i] -= triangle.edges({0, 0})[i];
    return values;
  };
  add(slopes({1, 0}));
  add(slopes({0, 1}));
  for (int i = 0; i < 3; ++i) {
    const auto [from, to] = edge_ends(triangle, i);
    beat.push_back(golden::inside_edge(from, to, from) ? 0 : 1);
  }
  const Box first = stamp_at(box.x0, box.y0);
  add(triangle.edges(corner(first.x0, first.y0)));
  return beat;
}

Link Links::masked(const std::string& name, bool is_input, int lanes) const {
  Link link{name, is_input};
  link.add("tag", kTagBits).add("x", kPixelBits).add("y", kPixelBits);
  return link.add("origin", 2 * slope_bits(), 3, true).add("mask", lanes, kMaxSamples);
}

Beat Links::masked(const Probe& probe, const golden::Triangle& triangle, const Box& place,
                   const Masks& masks) const {
  const auto [e0, e1, e2] = triangle.edges(corner(place.x0, place.y0));
  Beat beat{probe.tag, place.x0, place.y0, e0, e1, e2};
  beat.insert(beat.end(), masks.begin(), masks.end());
  return beat;
}

Masks Links::coverage(const Probe& probe, const golden::Triangle& triangle,
                      const Box& place) const {
  const FrameFormat sampled = probe.with_samples(format);
  Masks masks{};
  for (int lane = 0; lane < stamp.pixels(); ++lane) {
    const Pixel x = place.x0 + lane_place(lane).x;
    const Pixel y = place.y0 + lane_place(lane).y;
    if (!probe.box.contains(x, y)) continue;
    for (int sample = 0; sample < probe.samples; ++sample) {
      const bool covered = triangle.covers(golden::sample_point(sampled, x, y, sample));
      masks[sample] |= std::uint64_t{covered} << lane;
    }
  }
  return masks;
}

void add_box(Link& link) {
  for (const char* side : {"x0", "y0", "x1", "y1"}) link.add(side, kPixelBits);
}

void add_box(Beat& beat, const Box& box) {
  beat.insert(beat.end(), {box.x0, box.y0, box.x1, box.y1});
}

void add_samples(Link& link) { link.ports.push_back({kSamplesPort, 3}); }

void add_samples(Beat& beat, const Probe& probe) {
  beat.push_back(std::countr_zero(static_cast<unsigned>(probe.samples)));
}

}  // namespace rastersim::verify
