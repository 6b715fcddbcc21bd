#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "model/golden/depth.h"

namespace rastersim::dpi {

struct SnappedVertex {
  Subpixel x;
  Subpixel y;
  double z;
};

// A golden triangle that checks its callers' arguments, and keeps the samples reported for it.
// Bad arguments throw InputError, and wrong reports CheckFailure.
class CheckedTriangle {
 public:
  CheckedTriangle(const std::array<SnappedVertex, 3>& vertices, const DrawState& state,
                  const FrameFormat& format);

  const golden::Triangle& golden() const { return triangle_; }
  Box box() const { return box_; }

  std::array<EdgeValue, 3> edges(Subpixel x, Subpixel y) const;
  int coverage(Pixel x, Pixel y) const;
  DepthCode depth(Pixel x, Pixel y, int sample) const;

  void report(Pixel x, Pixel y, int samples);
  void check_complete() const;

 private:
  static constexpr Pixel kBlock = 8;
  using Block = std::array<std::uint16_t, kBlock * kBlock>;

  static int block_of(Pixel x, Pixel y) { return y / kBlock * kMaxFrameSide + x / kBlock; }
  static int place_of(Pixel x, Pixel y) { return y % kBlock * kBlock + x % kBlock; }
  int reported(Pixel x, Pixel y) const;

  FrameFormat format_;
  WindowTriangle window_;
  golden::Triangle triangle_;
  Box box_;                             // Empty if the triangle is culled.
  std::optional<golden::Depth> depth_;  // Unless it is culled.
  std::unordered_map<int, Block> reported_;
};

}  // namespace rastersim::dpi
