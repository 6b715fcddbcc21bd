#pragma once

#include <array>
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

  Verdict classify(const TrianglePositions& triangle) const;

  // For a vertex of a kWhole triangle.
  WindowVertex project(const Position& p) const { return to_window({p.x, p.y, p.z, p.w}); }

  // For any triangle. Reuses the polygon's storage.
  void clip(const TrianglePositions& triangle, Polygon& polygon) const;

 private:
  using Homogeneous = std::array<double, 4>;

  // The values of x/w or y/w from `low` to `high`.
  struct Range {
    double low;
    double high;
  };

  WindowVertex to_window(const Homogeneous& v) const {
    if (space_ == Space::kWindow) return {v[0], v[1], v[2]};
    const double z = v[2] / v[3];
    return {(v[0] / v[3] + 1) * half_width_ + left_, (1 - v[1] / v[3]) * half_height_ + top_,
            near_ < 0 ? (z + 1) / 2 : z};
  }

  Space space_;
  bool clip_depth_;
  double near_;
  double left_ = 0;
  double top_ = 0;
  double half_width_ = 0;
  double half_height_ = 0;
  double guard_band_;
  std::array<Range, 2> view_{};
  std::array<Range, 2> guard_{};
};

}  // namespace rastersim
