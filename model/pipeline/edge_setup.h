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
    low_ = machine.setup.cull_small ? pattern.low : SamplePosition{0, 0};
    high_ = machine.setup.cull_small ? pattern.high : SamplePosition{last, last};
  }

  // Counts the reason and returns false if the triangle is culled. Otherwise fills in the region,
  // and the triangle's edges, swapped and area.
  [[gnu::always_inline]] bool set_up(const SnappedTriangle& v, DrawContext& draw, const Box& bounds,
                                     Triangle& triangle, Region& region) const {
    const EdgeValue area = EdgeValue{v[1].x - v[0].x} * (v[2].y - v[0].y) -
                           EdgeValue{v[1].y - v[0].y} * (v[2].x - v[0].x);
    const bool swapped = area < 0;
    const bool front = swapped != (draw.state.front_face == FrontFace::kClockwise);
    if (area == 0) return cull(draw.front_end.culled_zero_area);
    if (draw.state.cull == (front ? Cull::kFront : Cull::kBack)) {
      return cull(draw.front_end.culled_facing);
    }
    const Box box = intersect(bounding_box(v), bounds);
    if (box.empty()) return cull(draw.front_end.culled_no_sample);

    const Subpixel x = align_down(box.x0, footprint_.width) << subpixel_bits_;
    const Subpixel y = align_down(box.y0, footprint_.height) << subpixel_bits_;
    const SnappedVertex& v1 = v[1 + int{swapped}];
    const SnappedVertex& v2 = v[2 - int{swapped}];
    const auto set_edge = [&](int i, const SnappedVertex& from, const SnappedVertex& to) {
      const Subpixel a = from.y - to.y;
      const Subpixel b = to.x - from.x;
      triangle.edges[i] = {a, b, 2 * a + int{b > 0} > 0 ? 0 : -1};  // a > 0, or a = 0 and b > 0.
      region.origin[i] = EdgeValue{a} * (x - from.x) + EdgeValue{b} * (y - from.y);
    };
    set_edge(0, v1, v2);
    set_edge(1, v2, v[0]);
    set_edge(2, v[0], v1);
    triangle.swapped = swapped;
    triangle.area = std::abs(area);
    region.triangle = &triangle;
    region.box = box;
    return true;
  }

 private:
  static bool cull(Count& reason) {
    ++reason;
    return false;
  }

  // The fill rule never covers a sample on the right or bottom side of the vertices' box.
  Box bounding_box(const SnappedTriangle& v) const {
    const auto round_up = [&](Subpixel value) { return -(-value >> subpixel_bits_); };
    return {round_up(std::min(std::min(v[0].x, v[1].x), v[2].x) - high_.x),
            round_up(std::min(std::min(v[0].y, v[1].y), v[2].y) - high_.y),
            round_up(std::max(std::max(v[0].x, v[1].x), v[2].x) - low_.x),
            round_up(std::max(std::max(v[0].y, v[1].y), v[2].y) - low_.y)};
  }

  int subpixel_bits_;
  StampSize footprint_;
  SamplePosition low_{};
  SamplePosition high_{};
};

}  // namespace rastersim
