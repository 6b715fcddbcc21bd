#pragma once

#include <algorithm>
#include <cmath>

#include "model/pipeline/edge_setup.h"

namespace rastersim {

// Setup's other half: the depth plane, from the edges and the snapped first vertex.
class DepthSetup {
 public:
  explicit DepthSetup(const FrameFormat& format);

  [[gnu::always_inline]] void set_up(const WindowTriangle& window, SnappedVertex first,
                                     const DrawState& state, Triangle& triangle) const {
    DepthPlane& plane = triangle.depth;
    const int swap = triangle.swapped ? 1 : 0;
    const std::array<double, 3> z{window[0].z, window[1 + swap].z, window[2 - swap].z};
    const double low = std::min(std::min(z[0], z[1]), z[2]);
    const double high = std::max(std::max(z[0], z[1]), z[2]);
    const Edge& e1 = triangle.edges[1];
    const Edge& e2 = triangle.edges[2];
    const double inverse_area = 1.0 / static_cast<double>(triangle.area);
    const Pair slopes{((z[1] - z[0]) * e1.a + (z[2] - z[0]) * e2.a) * inverse_area,
                      ((z[1] - z[0]) * e1.b + (z[2] - z[0]) * e2.b) * inverse_area};
    const double bias =
        state.slope_bias == 0 && state.depth_bias == 0 ? 0 : bias_of(state, slopes, high);

    plane.fixed_point = format_ != DepthFormat::kD32f && low >= 0 && high <= 1;
    if (plane.fixed_point) [[likely]] {
      set_up_fixed_point(z, slopes, bias, first, triangle);
    } else {
      plane.z = z;
      plane.inverse_area = inverse_area;
      plane.bias = bias;
      plane.range = {encode_depth(low + bias, format_), encode_depth(high + bias, format_)};
    }

    // The slopes are off by a few ulps of their terms, and the bounds by a few of their values.
    const double error = (high - low) * inverse_area * slope_error_ +
                         0x1p-48 * (std::max(high, -low) + std::abs(bias));
    const double level =
        z[0] + bias + slopes.x * (centre_.x - first.x) + slopes.y * (centre_.y - first.y);
    const double radius = error - std::abs(slopes.x) * inset_.x - std::abs(slopes.y) * inset_.y;
    plane.estimate = {level * scale_ + rounding_,   radius * scale_ + 4 * rounding_,
                      slopes.x * half_pixel_scale_, slopes.y * half_pixel_scale_,
                      in_scale(plane.range.low),    in_scale(plane.range.high)};
  }

 private:
  static constexpr std::int64_t kOneCode = std::int64_t{1} << kDepthFractionBits;

  // Along x and y, in subpixels or per subpixel.
  struct Pair {
    double x;
    double y;
  };

  double bias_of(const DrawState& state, Pair slopes, double highest) const;

  // (rise1 * run1 + rise2 * run2) / area to nearest, ties away from zero, modulo 2^64.
  static std::uint64_t divide_exactly(std::int64_t rise1, Subpixel run1, std::int64_t rise2,
                                      Subpixel run2, EdgeValue area);

  // The slope in floating point nearly always rounds to the gradient, and the remainder tells.
  [[gnu::always_inline]] std::uint64_t gradient(double slope, std::int64_t rise1, Subpixel run1,
                                                std::int64_t rise2, Subpixel run2,
                                                EdgeValue area) const {
    const auto wrapped = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    if (std::abs(slope) < 0x1p9) [[likely]] {
      const std::uint64_t guess = fixed(slope);
      const std::uint64_t remainder = wrapped(rise1) * run1 + wrapped(rise2) * run2 - guess * area;
      if (2 * remainder + area - 1 < wrapped(2 * area - 1)) [[likely]] {
        return guess;
      }
    }
    return divide_exactly(rise1, run1, rise2, run2, area);
  }

  std::int64_t fixed(double z) const { return std::llrint(z * fixed_scale_); }

  double in_scale(DepthCode code) const {
    return format_ == DepthFormat::kD32f ? double{std::bit_cast<float>(code)} : code;
  }

  [[gnu::always_inline]] void set_up_fixed_point(const std::array<double, 3>& z, Pair slopes,
                                                 double bias, SnappedVertex first,
                                                 Triangle& triangle) const {
    DepthPlane& plane = triangle.depth;
    const std::int64_t z0 = fixed(z[0]);
    const std::int64_t rise1 = fixed(z[1]) - z0;
    const std::int64_t rise2 = fixed(z[2]) - z0;
    const Edge& e1 = triangle.edges[1];
    const Edge& e2 = triangle.edges[2];
    plane.gradient_x = gradient(slopes.x, rise1, e1.a, rise2, e2.a, triangle.area);
    plane.gradient_y = gradient(slopes.y, rise1, e1.b, rise2, e2.b, triangle.area);
    plane.per_column = SplitDepth(plane.gradient_x << subpixel_bits_);
    plane.per_row = SplitDepth(plane.gradient_y << subpixel_bits_);

    const std::int64_t start = z0 + kOneCode / 2;
    plane.origin = start - plane.gradient_x * first.x - plane.gradient_y * first.y;
    const auto code = [&](std::int64_t rise) {
      return static_cast<DepthCode>((start + rise) >> kDepthFractionBits);
    };
    plane.range = {code(std::min({std::int64_t{0}, rise1, rise2})),
                   code(std::max({std::int64_t{0}, rise1, rise2}))};
    if (bias != 0) add_fixed_bias(bias, plane);
  }

  void add_fixed_bias(double bias, DepthPlane& plane) const;

  DepthFormat format_;
  int subpixel_bits_;
  double scale_;     // From depth to the estimate's unit.
  double rounding_;  // Half a code. The fixed-point plane and its bias are off by under two.
  double half_pixel_scale_;
  double fixed_scale_;
  double slope_error_;

  // How a box's samples differ from the box: their centre's offset, and the gap on each side.
  Pair centre_{};
  Pair inset_{};
};

}  // namespace rastersim
