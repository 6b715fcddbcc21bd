#pragma once

#include <array>
#include <cstdint>

#include "model/core/draw_state.h"
#include "model/pipeline/depth/depth_estimate.h"

namespace rastersim {

inline constexpr int kDepthFractionBits = 28;

// A fixed-point depth in two halves, each of which fits a 32-bit lane.
struct SplitDepth {
  SplitDepth() = default;
  explicit SplitDepth(std::uint64_t value)
      : whole(static_cast<std::int32_t>(value >> kDepthFractionBits)),
        fraction(static_cast<std::int32_t>(value & ((1U << kDepthFractionBits) - 1))) {}

  std::int32_t whole;
  std::int32_t fraction;
};

// A triangle's depth, in the forms that early-Z and Hi-Z need.
struct DepthPlane {
  DepthRange range;  // No sample lies outside it. It has the bias in it.
  bool fixed_point;

  // If fixed_point: code = (origin + gradient_x * x + gradient_y * y) >> 28, modulo 2^64, for x and
  // y in subpixels. `origin` has the bias and the rounding in it.
  std::uint64_t origin;
  std::uint64_t gradient_x;
  std::uint64_t gradient_y;
  SplitDepth per_column;  // The gradients, per pixel.
  SplitDepth per_row;

  // Otherwise: the edge values weigh the vertices' depths.
  std::array<double, 3> z;
  double inverse_area;
  double bias;

  DepthEstimate estimate;

  // If fixed_point.
  SplitDepth at(SamplePosition p) const {
    return SplitDepth(origin + gradient_x * p.x + gradient_y * p.y);
  }
};

}  // namespace rastersim
