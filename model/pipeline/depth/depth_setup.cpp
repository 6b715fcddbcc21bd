#include "model/pipeline/depth/depth_setup.h"

namespace rastersim {

DepthSetup::DepthSetup(const FrameFormat& format)
    : format_(format.depth_format),
      subpixel_bits_(format.subpixel_bits),
      scale_(format_ == DepthFormat::kD32f ? 1 : max_depth_code(format_)),
      rounding_(format_ == DepthFormat::kD32f ? 0 : 0.5),
      half_pixel_scale_(scale_ * format.pixel_size() / 2),
      fixed_scale_(scale_ * kOneCode),
      // Four coefficients of up to 2^18 pixels each, used over up to 2^19 pixels.
      slope_error_(0x1p-48 * 0x1p39 * format.pixel_size() * format.pixel_size()) {
  const SamplePattern pattern(format);
  const Subpixel pixel = format.pixel_size();
  centre_ = {(pattern.low.x + pattern.high.x - pixel) / 2.0,
             (pattern.low.y + pattern.high.y - pixel) / 2.0};
  inset_ = {(pixel + pattern.low.x - pattern.high.x) / 2.0,
            (pixel + pattern.low.y - pattern.high.y) / 2.0};
}

double DepthSetup::bias_of(const DrawState& state, Pair slopes, double highest) const {
  const double step = format_ == DepthFormat::kD32f
                          ? std::scalbn(0x1p-23, std::ilogb(std::clamp(highest, 0x1p-126, 1.0)))
                          : 1 / scale_;
  const double per_pixel = std::max(std::abs(slopes.x), std::abs(slopes.y)) * (1 << subpixel_bits_);
  return state.slope_bias * per_pixel + state.depth_bias * step;
}

std::uint64_t DepthSetup::divide_exactly(std::int64_t rise1, Subpixel run1, std::int64_t rise2,
                                         Subpixel run2, EdgeValue area) {
  __extension__ using Wide = __int128;
  const Wide numerator = Wide{rise1} * run1 + Wide{rise2} * run2;
  return static_cast<std::uint64_t>((numerator + (numerator < 0 ? -area : area) / 2) / area);
}

void DepthSetup::add_fixed_bias(double bias, DepthPlane& plane) const {
  const auto codes = static_cast<DepthCode>(std::lrint(std::clamp(bias, -1.0, 1.0) * scale_));
  const DepthCode max_code = max_depth_code(format_);
  plane.origin += codes * kOneCode;
  plane.range = {std::clamp(plane.range.low + codes, 0, max_code),
                 std::clamp(plane.range.high + codes, 0, max_code)};
}

}  // namespace rastersim
