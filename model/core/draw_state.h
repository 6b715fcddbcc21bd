#pragma once

#include <optional>

#include "model/core/frame_format.h"
#include "model/core/units.h"

namespace rastersim {

// Bit 0 passes a smaller depth, bit 1 an equal one and bit 2 a greater one.
enum class DepthTest : std::uint8_t {
  kNever,
  kLess,
  kEqual,
  kLequal,
  kGreater,
  kNotEqual,
  kGequal,
  kAlways
};

// A workload replaces kAuto by its own default; one that is left culls nothing.
enum class Cull : std::uint8_t { kAuto, kNone, kBack, kFront };
enum class FrontFace : std::uint8_t { kCounterClockwise, kClockwise };
enum class ClipZ : std::uint8_t { kZeroToOne, kMinusOneToOne };
enum class Shader : std::uint8_t { kPlain, kDiscards, kWritesDepth };
enum class DiscardPattern : std::uint8_t { kOddColumns, kChecker, kNothing };
enum class Shading : std::uint8_t { kLit, kVertexColor, kBarycentrics, kUvChecker };
enum class Interpolation : std::uint8_t { kPerspective, kAffine };

struct DrawState {
  DepthTest depth_test = DepthTest::kLess;
  bool depth_write = true;
  bool depth_clamp = false;
  double depth_bias = 0;
  double slope_bias = 0;
  Cull cull = Cull::kAuto;
  FrontFace front_face = FrontFace::kCounterClockwise;
  ClipZ clip_z = ClipZ::kZeroToOne;
  std::optional<Box> viewport = std::nullopt;
  std::optional<Box> scissor = std::nullopt;

  Shader shader = Shader::kPlain;
  DiscardPattern discard_pattern = DiscardPattern::kOddColumns;
  double depth_offset = 0;
  int attributes = 4;
  int cycles_per_quad = 1;

  Shading shading = Shading::kLit;
  Interpolation interpolation = Interpolation::kPerspective;
  bool centroid = false;
  bool blend = false;
  double opacity = 1;

  void declare(SettingTable& table);

  // The pixels that the draw may touch: those in the frame, the viewport and the scissor.
  Box bounds(const FrameFormat& format) const;

  // The two things that the stand-in shader does to coverage and depth.
  bool discards(Pixel x, Pixel y) const {
    if (shader != Shader::kDiscards || discard_pattern == DiscardPattern::kNothing) return false;
    return ((discard_pattern == DiscardPattern::kChecker ? x + y : x) & 1) != 0;
  }
  DepthCode shaded_depth(DepthCode interpolated, DepthFormat format) const {
    if (shader != Shader::kWritesDepth) return interpolated;
    return encode_depth(decode_depth(interpolated, format) + depth_offset, format);
  }

  bool operator==(const DrawState&) const = default;
};

}  // namespace rastersim
