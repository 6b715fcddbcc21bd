#include "tb/dpi/checked_triangle.h"

#include <bit>
#include <cmath>
#include <string>

#include "model/core/errors.h"

namespace rastersim::dpi {
namespace {

void require_coordinate(Subpixel value, const FrameFormat& format) {
  const int bits = format.guard_band_bits + format.subpixel_bits;
  if (value < -(1 << (bits - 1)) || value >= 1 << (bits - 1)) {
    throw InputError("the coordinate " + std::to_string(value) + " does not fit in " +
                     std::to_string(bits) + " signed bits");
  }
}

WindowTriangle to_window(const std::array<SnappedVertex, 3>& vertices, const DrawState& state,
                         const FrameFormat& format) {
  format.validate();
  WindowTriangle window{};
  for (int i = 0; i < 3; ++i) {
    const auto [x, y, z] = vertices[i];
    require_coordinate(x, format);
    require_coordinate(y, format);
    if (!std::isfinite(static_cast<float>(z))) throw InputError("z is not a finite float");
    if (!state.depth_clamp && (z < 0 || z > 1)) {
      throw InputError("z = " + std::to_string(z) + " is outside 0..1 without draw.depth_clamp");
    }
    window[i] = {1.0 * x / format.pixel_size(), 1.0 * y / format.pixel_size(), z};
  }
  return window;
}

std::string name_of(int sample, Pixel x, Pixel y) {
  return "sample " + std::to_string(sample) + " of pixel (" + std::to_string(x) + ", " +
         std::to_string(y) + ")";
}

void require_none(int samples, Pixel x, Pixel y, const char* fault) {
  if (samples == 0) return;
  throw CheckFailure(name_of(std::countr_zero(static_cast<unsigned>(samples)), x, y) + fault);
}

}  // namespace

CheckedTriangle::CheckedTriangle(const std::array<SnappedVertex, 3>& vertices,
                                 const DrawState& state, const FrameFormat& format)
    : format_(format),
      window_(to_window(vertices, state, format)),
      triangle_(window_, state, format) {
  if (triangle_.culled()) return;
  if (!triangle_.box().empty()) box_ = triangle_.box();
  depth_.emplace(triangle_, window_, state, format);
}

std::array<EdgeValue, 3> CheckedTriangle::edges(Subpixel x, Subpixel y) const {
  require_coordinate(x, format_);
  require_coordinate(y, format_);
  return triangle_.edges({x, y});
}

int CheckedTriangle::coverage(Pixel x, Pixel y) const {
  if (!box_.contains(x, y)) return 0;
  int mask = 0;
  for (int sample = 0; sample < format_.samples; ++sample) {
    if (triangle_.covers(golden::sample_point(format_, x, y, sample))) mask |= 1 << sample;
  }
  return mask;
}

DepthCode CheckedTriangle::depth(Pixel x, Pixel y, int sample) const {
  if (sample < 0 || sample >= format_.samples || (coverage(x, y) >> sample & 1) == 0) {
    throw InputError(name_of(sample, x, y) + " is not covered, so it has no depth");
  }
  return depth_->at(golden::sample_point(format_, x, y, sample));
}

int CheckedTriangle::reported(Pixel x, Pixel y) const {
  const auto block = reported_.find(block_of(x, y));
  return block == reported_.end() ? 0 : block->second[place_of(x, y)];
}

void CheckedTriangle::report(Pixel x, Pixel y, int samples) {
  if (samples == 0) return;
  require_none(samples & ~coverage(x, y), x, y, " was reported, but is not covered");
  std::uint16_t& seen = reported_[block_of(x, y)][place_of(x, y)];
  require_none(samples & seen, x, y, " was reported twice");
  seen |= samples;
}

void CheckedTriangle::check_complete() const {
  for (Pixel y = box_.y0; y < box_.y1; ++y) {
    for (Pixel x = box_.x0; x < box_.x1; ++x) {
      const int covered = coverage(x, y);
      if (covered == 0) continue;
      require_none(covered & ~reported(x, y), x, y, " is covered, but was not reported");
    }
  }
}

}  // namespace rastersim::dpi
