#pragma once

#include <cstdint>

#include "model/core/frame_format.h"

namespace rastersim {

// A sample that passed, in one word that sorts by row, column, sample index and depth.
class SampleKey {
 public:
  SampleKey(Pixel x, Pixel y, int sample, DepthCode depth)
      : bits_(static_cast<std::uint64_t>(y) << 50 | static_cast<std::uint64_t>(x) << 36 |
              static_cast<std::uint64_t>(sample) << 32 | static_cast<std::uint32_t>(depth)) {}

  Pixel x() const { return static_cast<Pixel>(bits_ >> 36 & (kMaxFrameSide - 1)); }
  Pixel y() const { return static_cast<Pixel>(bits_ >> 50); }
  int sample() const { return static_cast<int>(bits_ >> 32 & (kMaxSamples - 1)); }

  // Digests are sums of these, so the order of samples does not matter but their number does.
  std::uint64_t hash() const { return mix(bits_); }

  // SplitMix64's step and finalizer.
  static std::uint64_t mix(std::uint64_t bits) {
    bits += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  auto operator<=>(const SampleKey&) const = default;

 private:
  std::uint64_t bits_;
};

}  // namespace rastersim
