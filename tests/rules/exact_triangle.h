#pragma once

#include <array>

#include "model/core/frame.h"

namespace rastersim::test {

// Where a clip-space triangle is seen, solved in homogeneous coordinates with no clipping and no
// snapping. The viewport is the frame.
class ExactTriangle {
 public:
  ExactTriangle(const TrianglePositions& triangle, const DrawState& state,
                const FrameFormat& format);

  // How many pixels a point is inside the nearest edge or z plane; negative outside.
  double margin(double x, double y) const;

  double depth(double x, double y) const { return static_cast<double>(depth_.at(x, y)); }
  double depth_slope() const { return static_cast<double>(depth_.slope()); }

 private:
  // A function of window coordinates.
  struct Linear {
    long double a = 0;
    long double b = 0;
    long double c = 0;

    long double at(double x, double y) const { return a * x + b * y + c; }
    long double slope() const;
  };

  std::vector<Linear> bounds_;  // None is negative inside.
  Linear depth_;
};

}  // namespace rastersim::test
