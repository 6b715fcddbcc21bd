#pragma once

#include <algorithm>
#include <cmath>

#include "model/pipeline/edge_setup.h"

namespace rastersim {

// Setup's other half: the depth plane, from the edges and the snapped first vertex.
class DepthSetup {
 public:
  explicit DepthSetup(const FrameFormat& format)
      : format_(format.depth_format),
        max_code_(max_depth_code(format_)),
        subpixel_bits_(format.subpixel_bits),
        pixel_size_(format.pixel_size()),
        subpixel_size_(1 / pixel_size_) {
    const SamplePattern pattern(format);
    const auto half = [&](Subpixel subpixels) { return subpixels * subpixel_size_ / 2; };
    centre_ = {half(pattern.low.x + pattern.high.x) - 0.5,
               half(pattern.low.y + pattern.high.y) - 0.5};
    inset_ = {0.5 - half(pattern.high.x - pattern.low.x),
              0.5 - half(pattern.high.y - pattern.low.y)};
  }

  [[gnu::always_inline]] void set_up(const WindowTriangle& window, SnappedVertex first,
                                     const DrawState& state, Triangle& triangle) const {
    DepthPlane& plane = triangle.depth;
    const int swap = triangle.swapped ? 1 : 0;
    const std::array<double, 3> z{window[0].z, window[1 + swap].z, window[2 - swap].z};
    const double low = std::min(std::min(z[0], z[1]), z[2]);
    const double high = std::max(std::max(z[0], z[1]), z[2]);
    const Edge& e1 = triangle.edges[1];
    const Edge& e2 = triangle.edges[2];
    const double rise1 = z[1] - z[0];
    const double rise2 = z[2] - z[0];
    plane.z = z;
    plane.inverse_area = 1.0 / static_cast<double>(triangle.area);
    const double slope_x = (rise1 * e1.a + rise2 * e2.a) * plane.inverse_area * pixel_size_;
    const double slope_y = (rise1 * e1.b + rise2 * e2.b) * plane.inverse_area * pixel_size_;
    plane.bias = state.slope_bias * std::max(std::abs(slope_x), std::abs(slope_y));
    if (state.depth_bias != 0) plane.bias += state.depth_bias * bias_step(high);

    plane.fixed_point = format_ != DepthFormat::kD32f && low >= 0 && high <= 1;
    if (plane.fixed_point) {
      plane.bias = std::min(std::max(plane.bias, -1.0), 1.0);
      set_up_fixed_point(first, triangle);
    } else {
      plane.range = {encode_depth(low + plane.bias, format_),
                     encode_depth(high + plane.bias, format_)};
    }

    // The slopes are off by a few ulps of their terms, and are used over at most 2^19 pixels. The
    // fixed-point plane and its bias round by less than two codes.
    const double reach = std::abs(e1.a) + std::abs(e1.b) + std::abs(e2.a) + std::abs(e2.b);
    const double terms = (high - low) * reach * plane.inverse_area * pixel_size_ * 0x1p19;
    const double error = 0x1p-48 * (terms + std::max(high, -low) + std::abs(plane.bias));
    const double level = z[0] + plane.bias + slope_x * (centre_[0] - first.x * subpixel_size_) +
                         slope_y * (centre_[1] - first.y * subpixel_size_);
    const double radius = error - std::abs(slope_x) * inset_[0] - std::abs(slope_y) * inset_[1];
    if (format_ == DepthFormat::kD32f) {
      plane.estimate = {level,
                        radius,
                        slope_x / 2,
                        slope_y / 2,
                        std::bit_cast<float>(plane.range.low),
                        std::bit_cast<float>(plane.range.high)};
    } else {
      plane.estimate = {level * max_code_ + 0.5,   radius * max_code_ + 2,
                        slope_x * (max_code_ / 2), slope_y * (max_code_ / 2),
                        1.0 * plane.range.low,     1.0 * plane.range.high};
    }
  }

 private:
  __extension__ using Wide = __int128;
  __extension__ using UnsignedWide = unsigned __int128;

  double bias_step(double highest) const {
    if (format_ != DepthFormat::kD32f) return 1 / max_code_;
    return std::scalbn(0x1p-23, std::ilogb(std::clamp(highest, 0x1p-126, 1.0)));
  }

  // To nearest, ties away from zero, modulo 2^64.
  static std::uint64_t gradient(Wide numerator, EdgeValue area) {
    if (const auto narrow = static_cast<std::int64_t>(numerator << 1) >> 1; narrow == numerator) {
      return (narrow + (narrow < 0 ? -area : area) / 2) / area;
    }
    const Wide sign = numerator >> 127;
    const auto magnitude = static_cast<UnsignedWide>((numerator ^ sign) - sign);
    const auto divisor = static_cast<std::uint64_t>(area);
    const auto quotient = static_cast<std::uint64_t>((magnitude + divisor / 2) / divisor);
    return (quotient ^ static_cast<std::uint64_t>(sign)) - static_cast<std::uint64_t>(sign);
  }

  [[gnu::always_inline]] void set_up_fixed_point(SnappedVertex first, Triangle& triangle) const {
    constexpr std::int64_t kOne = std::int64_t{1} << kDepthFractionBits;
    DepthPlane& plane = triangle.depth;
    const auto fixed = [&](int i) -> std::int64_t {
      return std::llrint(plane.z[i] * max_code_ * kOne);
    };
    const std::int64_t z0 = fixed(0);
    const std::int64_t z1 = fixed(1);
    const std::int64_t z2 = fixed(2);
    const Edge& e1 = triangle.edges[1];
    const Edge& e2 = triangle.edges[2];
    plane.gradient_x = gradient(Wide{z1 - z0} * e1.a + Wide{z2 - z0} * e2.a, triangle.area);
    plane.gradient_y = gradient(Wide{z1 - z0} * e1.b + Wide{z2 - z0} * e2.b, triangle.area);

    plane.per_column = SplitDepth(plane.gradient_x << subpixel_bits_);
    plane.per_row = SplitDepth(plane.gradient_y << subpixel_bits_);

    const std::int64_t offset = std::llrint(plane.bias * max_code_) * kOne + kOne / 2;
    plane.origin = z0 + offset - plane.gradient_x * first.x - plane.gradient_y * first.y;
    const auto code = [&](std::int64_t value) {
      const auto biased = static_cast<DepthCode>((value + offset) >> kDepthFractionBits);
      return std::min(std::max(biased, 0), max_depth_code(format_));
    };
    plane.range = {code(std::min(std::min(z0, z1), z2)), code(std::max(std::max(z0, z1), z2))};
  }

  DepthFormat format_;
  double max_code_;
  int subpixel_bits_;
  double pixel_size_;
  double subpixel_size_;

  // How a box's samples differ from the box: their centre's offset, and the gap on each side.
  std::array<double, 2> centre_{};
  std::array<double, 2> inset_{};
};

}  // namespace rastersim
