#pragma once

#include "model/pipeline/depth/depth_plane.h"

namespace rastersim {

// Setup's other half: the depth plane, from the edges and the snapped first vertex. These are its
// constants and its rare cases; the arithmetic is in depth_setup-inl.h.
struct DepthSetup {
  static constexpr std::int64_t kOneCode = std::int64_t{1} << kDepthFractionBits;

  // Along x and y, in subpixels.
  struct Pair {
    double x;
    double y;
  };

  explicit DepthSetup(const FrameFormat& format);

  // (rise1 * run1 + rise2 * run2) / area to nearest, ties away from zero, modulo 2^64.
  static std::uint64_t divide_exactly(std::int64_t rise1, Subpixel run1, std::int64_t rise2,
                                      Subpixel run2, EdgeValue area);

  void add_fixed_bias(double bias, DepthPlane& plane) const;

  double in_scale(DepthCode code) const {
    return depth_format == DepthFormat::kD32f ? double{std::bit_cast<float>(code)} : code;
  }

  DepthFormat depth_format;
  int subpixel_bits;
  double scale;     // From depth to the estimate's unit.
  double rounding;  // Half a code. The fixed-point plane and its bias are off by under two.
  double half_pixel_scale;
  double fixed_scale;
  double slope_error;

  // How a box's samples differ from the box: their centre's offset, and the gap on each side.
  Pair centre{};
  Pair inset{};
};

}  // namespace rastersim
