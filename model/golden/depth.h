#pragma once

#include <array>

#include "model/golden/triangle.h"

namespace rastersim::golden {

bool depth_passes(DepthTest test, DepthCode incoming, DepthCode stored);

// The depth of a triangle that is not culled, at the samples that it covers.
class Depth {
 public:
  Depth(const Triangle& triangle, const WindowTriangle& window, const DrawState& state,
        const FrameFormat& format);

  DepthCode at(Point p) const { return fixed_point_ ? fixed_point_at(p) : floating_point_at(p); }

 private:
  __extension__ using Wide = __int128;

  DepthCode fixed_point_at(Point p) const;
  DepthCode floating_point_at(Point p) const;

  Triangle triangle_;
  DepthFormat format_;
  std::array<double, 3> z_;
  double bias_;
  bool fixed_point_;

  // In codes with 28 fraction bits: the vertices' depths, and the change per subpixel.
  std::array<std::int64_t, 3> fixed_z_{};
  Wide gradient_x_ = 0;
  Wide gradient_y_ = 0;
  std::int64_t bias_codes_ = 0;
};

}  // namespace rastersim::golden
