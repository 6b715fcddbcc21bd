#pragma once

#include "model/pipeline/items.h"
#include "model/pipeline/sample_pattern.h"

namespace rastersim {

struct SnappedVertex {
  Subpixel x;
  Subpixel y;
};
using SnappedTriangle = std::array<SnappedVertex, 3>;

inline SnappedTriangle snap(const WindowTriangle& window, const FrameFormat& format) {
  const auto one = [&](int i) {
    return SnappedVertex{format.snap(window[i].x), format.snap(window[i].y)};
  };
  return {one(0), one(1), one(2)};
}

// Setup's integer half: the cull decision, the edge coefficients and the bounding box.
class EdgeSetup {
 public:
  EdgeSetup(const FrameFormat& format, const Machine& machine)
      : subpixel_bits_(format.subpixel_bits), footprint_(machine.footprint()) {
    const SamplePattern pattern(format);
    const Subpixel last = format.pixel_size() - 1;
    const SamplePosition low = machine.setup.cull_small ? pattern.low : SamplePosition{0, 0};
    const SamplePosition high =
        machine.setup.cull_small ? pattern.high : SamplePosition{last, last};
    first_rounding_ = {last - high.x, last - high.y};
    end_rounding_ = {last - low.x, last - low.y};
  }

  // Counts the reason and returns false if the triangle is culled. Otherwise sets the region's box,
  // and the triangle's swapped and area.
  [[gnu::always_inline]] bool survives(const SnappedTriangle& v, DrawContext& draw,
                                       const Box& bounds, Triangle& triangle,
                                       Region& region) const {
    const EdgeValue area = EdgeValue{v[1].x - v[0].x} * (v[2].y - v[0].y) -
                           EdgeValue{v[1].y - v[0].y} * (v[2].x - v[0].x);
    if (area == 0) return cull(draw.front_end.culled_zero_area);
    if (area * draw.culled_sign > 0) return cull(draw.front_end.culled_facing);
    region.box = bounding_box(v, bounds);
    if (region.box.empty()) return cull(draw.front_end.culled_no_sample);
    triangle.swapped = area < 0;
    triangle.area = std::abs(area);
    return true;
  }

  // Fills in the rest of a survivor's region, and its edges.
  [[gnu::always_inline]] void set_up_edges(const SnappedTriangle& v, Triangle& triangle,
                                           Region& region) const {
    const EdgeValue x = align_down(region.box.x0, footprint_.width) << subpixel_bits_;
    const EdgeValue y = align_down(region.box.y0, footprint_.height) << subpixel_bits_;
    const SnappedVertex& v1 = v[1 + int{triangle.swapped}];
    const SnappedVertex& v2 = v[2 - int{triangle.swapped}];
    const auto set_edge = [&](Edge& edge, const SnappedVertex& from, const SnappedVertex& to) {
      const Subpixel a = from.y - to.y;
      const Subpixel b = to.x - from.x;
      edge = {a, b, (a - int{b <= 0}) >> 31};  // 0 if a > 0, or if a = 0 and b > 0.
      return a * (x - from.x) + b * (y - from.y);
    };
    region.origin[0] = set_edge(triangle.edges[0], v1, v2);
    region.origin[1] = set_edge(triangle.edges[1], v2, v[0]);
    region.origin[2] = set_edge(triangle.edges[2], v[0], v1);
    region.triangle = &triangle;
  }

  // Both steps.
  bool set_up(const SnappedTriangle& v, DrawContext& draw, const Box& bounds, Triangle& triangle,
              Region& region) const {
    if (!survives(v, draw, bounds, triangle, region)) return false;
    set_up_edges(v, triangle, region);
    return true;
  }

 private:
  static bool cull(Count& reason) {
    ++reason;
    return false;
  }

  // The fill rule never covers a sample on the right or bottom side of the vertices' box.
  [[gnu::always_inline]] Box bounding_box(const SnappedTriangle& v, const Box& bounds) const {
    const auto sides = [&](Subpixel SnappedVertex::* axis, Subpixel SamplePosition::* offset) {
      const Subpixel least = std::min(std::min(v[0].*axis, v[1].*axis), v[2].*axis);
      const Subpixel most = std::max(std::max(v[0].*axis, v[1].*axis), v[2].*axis);
      return std::pair((least + first_rounding_.*offset) >> subpixel_bits_,
                       (most + end_rounding_.*offset) >> subpixel_bits_);
    };
    const auto [x0, x1] = sides(&SnappedVertex::x, &SamplePosition::x);
    const auto [y0, y1] = sides(&SnappedVertex::y, &SamplePosition::y);
    return intersect({x0, y0, x1, y1}, bounds);
  }

  int subpixel_bits_;
  StampSize footprint_;

  // They round a box inward, to the pixels that have a sample in it.
  SamplePosition first_rounding_{};
  SamplePosition end_rounding_{};
};

}  // namespace rastersim
