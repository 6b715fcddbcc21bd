#pragma once

#include <array>
#include <bit>
#include <vector>

#include "model/core/frame.h"

namespace rastersim {

// In pixels, inside the guard band. z is in 0..1 unless the draw clamps depth.
struct WindowVertex {
  double x;
  double y;
  double z;
};
using WindowTriangle = std::array<WindowVertex, 3>;

// A corner of what is left of a triangle, with what attribute interpolation needs.
struct ClippedVertex {
  WindowVertex window;
  double w;
  std::array<double, 3> weights;  // Of the input triangle's vertices, in clip space.
};

// A convex polygon, drawn as a fan: piece i has the corners 0, i + 1 and i + 2.
struct Polygon {
  std::vector<ClippedVertex> corners;

  int piece_count() const { return std::max(0, static_cast<int>(corners.size()) - 2); }
  WindowTriangle piece(int i) const {
    return {corners[0].window, corners[i + 1].window, corners[i + 2].window};
  }
};

// Clips one draw's triangles to the view volume's z range, to w > 0 and to the guard band.
class Clipper {
 public:
  enum class Verdict : std::uint8_t { kWhole, kNeedsCut, kOutside, kNotFinite };

  // The w plane lies here, so that no division by w overflows.
  static constexpr double kMinW = 0x1p-64;

  Clipper(const FrameFormat& format, const DrawState& state, Space space);

  Verdict classify(const TrianglePositions& triangle) const {
    const Floats a = lanes_of(triangle[0]);
    const Floats b = lanes_of(triangle[1]);
    const Floats c = lanes_of(triangle[2]);
    if (any(a * 0 + b * 0 + c * 0 != 0)) return Verdict::kNotFinite;
    const auto outside = [&](const Volume& volume) {
      return std::array{volume.outcode(a), volume.outcode(b), volume.outcode(c)};
    };
    const std::array<Flags, 3> view = outside(view_);
    if (!any(view[0] | view[1] | view[2])) return Verdict::kWhole;
    if (any(view[0] & view[1] & view[2])) return Verdict::kOutside;
    const std::array<Flags, 3> band = outside(uncut_);
    return any(band[0] | band[1] | band[2]) ? Verdict::kNeedsCut : Verdict::kWhole;
  }

  // For a vertex of a kWhole triangle.
  WindowVertex project(const Position& p) const { return to_window(Doubles{p.x, p.y}, p.z, p.w); }

  // For any triangle. Reuses the polygon's storage.
  void clip(const TrianglePositions& triangle, Polygon& polygon) const;

 private:
  using Floats = float __attribute__((vector_size(16)));  // x, y, z and w.
  using Flags = std::int32_t __attribute__((vector_size(16)));
  using Doubles = double __attribute__((vector_size(16)));  // x and y.

  // Bounds on each coordinate, as multiples of w.
  struct Volume {
    Floats low;
    Floats high;
    Flags tested;

    // For each coordinate, one half of the bits if it is too low and the other if too high.
    Flags outcode(Floats v) const {
      const Floats w = __builtin_shufflevector(v, v, 3, 3, 3, 3);
      const Flags below = v < low * w + Floats{0, 0, 0, static_cast<float>(kMinW)};
      return ((below & 0xFFFF) | (v > high * w) << 16) & tested;
    }
  };

  // The values of x/w or y/w from `low` to `high`.
  struct Range {
    double low;
    double high;
  };

  static Floats lanes_of(const Position& p) { return std::bit_cast<Floats>(p); }
  static bool any(Flags flags) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(flags);
    return (halves[0] | halves[1]) != 0;
  }

  WindowVertex to_window(Doubles xy, double z, double w) const {
    const Doubles window = (xy / w + shift_) * scale_ + corner_;
    return {window[0], window[1], (z / w - near_) * depth_scale_};
  }

  Volume view_{};
  Volume uncut_{};  // The guard band, less what float32 could misjudge.
  Doubles shift_{0, 0};
  Doubles scale_{1, 1};
  Doubles corner_{0, 0};
  double near_;
  double depth_scale_;
  bool clip_depth_;
  double guard_band_;
  std::array<Range, 2> guard_{};
};

}  // namespace rastersim
