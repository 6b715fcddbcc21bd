#include "model/pipeline/depth/depth_setup.h"

#include "model/pipeline/sample_pattern.h"

namespace rastersim {

DepthSetup::DepthSetup(const FrameFormat& format)
    : depth_format(format.depth_format),
      subpixel_bits(format.subpixel_bits),
      scale(depth_format == DepthFormat::kD32f ? 1 : max_depth_code(depth_format)),
      rounding(depth_format == DepthFormat::kD32f ? 0 : 0.5),
      half_pixel_scale(scale * format.pixel_size() / 2),
      fixed_scale(scale * kOneCode),
      // Four coefficients of up to 2^18 pixels each, used over up to 2^19 pixels.
      slope_error(0x1p-48 * 0x1p39 * format.pixel_size() * format.pixel_size()) {
  const SamplePattern pattern(format);
  const Subpixel pixel = format.pixel_size();
  centre = {(pattern.low.x + pattern.high.x - pixel) / 2.0,
            (pattern.low.y + pattern.high.y - pixel) / 2.0};
  inset = {(pixel + pattern.low.x - pattern.high.x) / 2.0,
           (pixel + pattern.low.y - pattern.high.y) / 2.0};
}

std::uint64_t DepthSetup::divide_exactly(std::int64_t rise1, Subpixel run1, std::int64_t rise2,
                                         Subpixel run2, EdgeValue area) {
  __extension__ using Wide = __int128;
  const Wide numerator = Wide{rise1} * run1 + Wide{rise2} * run2;
  return static_cast<std::uint64_t>((numerator + (numerator < 0 ? -area : area) / 2) / area);
}

void DepthSetup::add_fixed_bias(double bias, DepthPlane& plane) const {
  const auto codes = static_cast<DepthCode>(std::lrint(std::clamp(bias, -1.0, 1.0) * scale));
  const DepthCode max_code = max_depth_code(depth_format);
  plane.origin += codes * kOneCode;
  plane.range = {std::clamp(plane.range.low + codes, 0, max_code),
                 std::clamp(plane.range.high + codes, 0, max_code)};
}

}  // namespace rastersim
