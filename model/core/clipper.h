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
    const auto in_view = [&](int i) { return view_.contains(lanes_of(triangle[i])); };
    if (all(in_view(0) & in_view(1) & in_view(2))) return Verdict::kWhole;
    return classify_beyond_view(triangle);
  }

  // For a vertex of a kWhole triangle.
  WindowVertex project(const Position& p) const { return to_window(p.x, p.y, p.z, p.w); }

  // For any triangle. Reuses the polygon's storage.
  void clip(const TrianglePositions& triangle, Polygon& polygon) const;

  // For x, y and z: the view volume's bounds as multiples of w, and the map to the window.
  struct Axis {
    double shift = 0;
    double scale = 1;
    double corner = 0;

    double to_window(double value, double w) const { return (value / w + shift) * scale + corner; }
  };
  float view_low(int axis) const { return view_.low[axis]; }
  float view_high(int axis) const { return view_.high[axis]; }
  const Axis& window_axis(int axis) const { return axes_[axis]; }

 private:
  using Floats = float __attribute__((vector_size(16)));  // x, y, z and w.
  using Flags = std::int32_t __attribute__((vector_size(16)));

  // Bounds on each coordinate, as multiples of w.
  struct Volume {
    Floats low;
    Floats high;

    // For each coordinate. A position that is not finite fails in at least one.
    Flags above_low(Floats v) const {
      return v >= low * v[3] + Floats{0, 0, 0, static_cast<float>(kMinW)};
    }
    Flags below_high(Floats v) const { return v <= high * v[3]; }
    Flags contains(Floats v) const { return above_low(v) & below_high(v); }
  };

  // The values of x/w or y/w from `low` to `high`.
  struct Range {
    double low;
    double high;
  };

  static Floats lanes_of(const Position& p) { return std::bit_cast<Floats>(p); }
  static bool all(Flags flags) {
    const auto halves = std::bit_cast<std::array<std::int64_t, 2>>(flags);
    return (halves[0] & halves[1]) == -1;
  }
  static bool any(Flags flags) { return !all(~flags); }

  Verdict classify_beyond_view(const TrianglePositions& triangle) const;

  WindowVertex to_window(double x, double y, double z, double w) const {
    return {axes_[0].to_window(x, w), axes_[1].to_window(y, w), axes_[2].to_window(z, w)};
  }

  Volume view_{};
  Volume uncut_{};  // The guard band, less what float32 could misjudge.
  std::array<Axis, 3> axes_{};
  double near_;
  bool clip_depth_;
  double guard_band_;
  std::array<Range, 2> guard_{};
};

}  // namespace rastersim
