#include "model/golden/triangle.h"

#include <algorithm>

namespace rastersim::golden {

Point sample_point(const FrameFormat& format, Pixel x, Pixel y, int sample) {
  const SamplePosition offset = format.sample_position(sample);
  return {std::int64_t{x} * format.pixel_size() + offset.x,
          std::int64_t{y} * format.pixel_size() + offset.y};
}

Triangle::Triangle(const WindowTriangle& window, const DrawState& state,
                   const FrameFormat& format) {
  for (int i = 0; i < 3; ++i) v_[i] = {format.snap(window[i].x), format.snap(window[i].y)};

  swapped_ = edge_function(v_[0], v_[1], v_[2]) < 0;
  if (swapped_) std::swap(v_[1], v_[2]);
  area_ = edge_function(v_[0], v_[1], v_[2]);

  const bool front = swapped_ == (state.front_face == FrontFace::kCounterClockwise);
  culled_ = area_ == 0 || state.cull == (front ? Cull::kFront : Cull::kBack);

  const auto pixel = [&](std::int64_t subpixels) {
    return static_cast<Pixel>(subpixels >> format.subpixel_bits);
  };
  const auto [left, right] = std::minmax({v_[0].x, v_[1].x, v_[2].x});
  const auto [top, bottom] = std::minmax({v_[0].y, v_[1].y, v_[2].y});
  box_ = intersect({pixel(left), pixel(top), pixel(right) + 1, pixel(bottom) + 1},
                   state.bounds(format));
}

}  // namespace rastersim::golden
