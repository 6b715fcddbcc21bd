#pragma once

#include <bit>
#include <cmath>
#include <span>

#include "model/core/units.h"

namespace rastersim {

class SettingTable;

inline constexpr Pixel kMaxFrameSide = 16384;
inline constexpr Count kMaxFrameSamples = Count{1} << 28;
inline constexpr int kMaxSamples = 16;

enum class DepthFormat : std::uint8_t { kD24, kD16, kD32f };

// From the pixel's top-left corner.
struct SamplePosition {
  Subpixel x;
  Subpixel y;
};

// The frame and the number formats: all the settings of a machine that can change a pixel.
struct FrameFormat {
  Pixel width = 1920;
  Pixel height = 1080;
  int samples = 1;
  DepthFormat depth_format = DepthFormat::kD24;
  int subpixel_bits = 8;
  int guard_band_bits = 18;

  void declare(SettingTable& table);
  void validate() const;  // Throws InputError with the keys that conflict.

  Box box() const { return {0, 0, width, height}; }
  Count sample_count() const { return Count{width} * height * samples; }
  Subpixel pixel_size() const { return Subpixel{1} << subpixel_bits; }
  SamplePosition sample_position(int index) const;

  // The guard band's planes lie at plus and minus this, a pixel inside what a coordinate holds.
  Pixel guard_band() const { return (Pixel{1} << (guard_band_bits - 1)) - 1; }

  // To the nearest subpixel, ties to even. `pixels` lies inside the guard band.
  Subpixel snap(double pixels) const {
    return static_cast<Subpixel>(std::lrint(pixels * pixel_size()));
  }

  bool operator==(const FrameFormat&) const = default;
};

// The code of depth 1.
constexpr DepthCode max_depth_code(DepthFormat format) {
  if (format == DepthFormat::kD32f) return std::bit_cast<DepthCode>(1.0F);
  return format == DepthFormat::kD16 ? 0xFFFF : 0xFFFFFF;
}

constexpr int depth_bytes(DepthFormat format) { return format == DepthFormat::kD16 ? 2 : 4; }

// Clamps to 0..1 first. Never decreases as z grows.
inline DepthCode encode_depth(double z, DepthFormat format) {
  const double clamped = z > 0 ? std::min(z, 1.0) : 0.0;
  if (format == DepthFormat::kD32f) return std::bit_cast<DepthCode>(static_cast<float>(clamped));
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): Direct3D 11.3, 3.2.3.6, rounds this way.
  return static_cast<DepthCode>(clamped * max_depth_code(format) + 0.5);
}

inline double decode_depth(DepthCode code, DepthFormat format) {
  if (format == DepthFormat::kD32f) return std::bit_cast<float>(code);
  return static_cast<double>(code) / max_depth_code(format);
}

}  // namespace rastersim
