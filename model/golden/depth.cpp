#include "model/golden/depth.h"

#include <algorithm>
#include <cmath>

namespace rastersim::golden {
namespace {

constexpr int kFractionBits = 28;

// Ties go away from zero. The denominator is positive.
template <class Integer>
Integer divide_to_nearest(Integer numerator, Integer denominator) {
  if (numerator < 0) return -divide_to_nearest(-numerator, denominator);
  return (2 * numerator + denominator) / (2 * denominator);
}

template <class Integer>
Integer to_code(Integer fixed) {
  return (fixed + (Integer{1} << (kFractionBits - 1))) >> kFractionBits;
}

// The numerators of dz/dx and dz/dy per subpixel; the denominator is the triangle's area().
template <class Number, class Z>
std::array<Number, 2> gradient_numerators(const std::array<Point, 3>& v,
                                          const std::array<Z, 3>& z) {
  const Number rise1 = z[1] - z[0];
  const Number rise2 = z[2] - z[0];
  return {rise1 * Number(v[2].y - v[0].y) + rise2 * Number(v[0].y - v[1].y),
          rise1 * Number(v[0].x - v[2].x) + rise2 * Number(v[1].x - v[0].x)};
}

// One code for UNORM; for floats, the spacing at the largest of the vertices' depths.
double depth_step(const std::array<double, 3>& z, DepthFormat format) {
  if (format != DepthFormat::kD32f) return 1.0 / max_depth_code(format);
  return std::ldexp(1.0, std::ilogb(std::clamp(std::ranges::max(z), 0x1p-126, 1.0)) - 23);
}

}  // namespace

bool depth_passes(DepthTest test, DepthCode incoming, DepthCode stored) {
  switch (test) {
    case DepthTest::kNever:
      return false;
    case DepthTest::kLess:
      return incoming < stored;
    case DepthTest::kEqual:
      return incoming == stored;
    case DepthTest::kLequal:
      return incoming <= stored;
    case DepthTest::kGreater:
      return incoming > stored;
    case DepthTest::kNotEqual:
      return incoming != stored;
    case DepthTest::kGequal:
      return incoming >= stored;
    case DepthTest::kAlways:
      break;
  }
  return true;
}

Depth::Depth(const Triangle& triangle, const WindowTriangle& window, const DrawState& state,
             const FrameFormat& format)
    : triangle_(triangle), format_(format.depth_format), z_{window[0].z, window[1].z, window[2].z} {
  if (triangle.swapped()) std::swap(z_[1], z_[2]);

  const auto [slope_x, slope_y] = gradient_numerators<double>(triangle.vertices(), z_);
  const double slope = std::max(std::abs(slope_x), std::abs(slope_y)) *
                       (1.0 / static_cast<double>(triangle.area())) * format.pixel_size();
  bias_ = state.depth_bias * depth_step(z_, format_) + state.slope_bias * slope;

  fixed_point_ =
      format_ != DepthFormat::kD32f && std::ranges::min(z_) >= 0 && std::ranges::max(z_) <= 1;
  if (!fixed_point_) return;

  const double max_code = max_depth_code(format_);
  for (int i = 0; i < 3; ++i)
    fixed_z_[i] = std::llrint(std::ldexp(z_[i] * max_code, kFractionBits));
  const auto [along_x, along_y] = gradient_numerators<Wide>(triangle.vertices(), fixed_z_);
  gradient_x_ = divide_to_nearest<Wide>(along_x, triangle.area());
  gradient_y_ = divide_to_nearest<Wide>(along_y, triangle.area());
  bias_codes_ = std::llrint(std::clamp(bias_, -1.0, 1.0) * max_code);
}

DepthCode Depth::fixed_point_at(Point p) const {
  const Point origin = triangle_.vertices()[0];
  const Wide plane = fixed_z_[0] + gradient_x_ * (p.x - origin.x) + gradient_y_ * (p.y - origin.y);
  const auto [low, high] = std::ranges::minmax(fixed_z_);
  const auto code = static_cast<std::int64_t>(to_code(std::clamp<Wide>(plane, low, high)));
  return static_cast<DepthCode>(
      std::clamp<std::int64_t>(code + bias_codes_, 0, max_depth_code(format_)));
}

// Weighs the vertices, because a plane equation would lose the small values of reverse-Z.
DepthCode Depth::floating_point_at(Point p) const {
  const std::array<EdgeValue, 3> e = triangle_.edges(p);
  const auto term = [&](int i) { return static_cast<double>(e[i]) * z_[i]; };
  const double z = (term(0) + term(1) + term(2)) * (1.0 / static_cast<double>(triangle_.area()));
  const auto [low, high] = std::ranges::minmax(z_);
  return encode_depth(std::clamp(z, low, high) + bias_, format_);
}

}  // namespace rastersim::golden
