#include "model/core/clipper.h"

#include <algorithm>
#include <cmath>

namespace rastersim {
namespace {

constexpr int kZ = 2;
constexpr int kW = 3;

// x, y, z, w, then the weights of the input vertices.
using Corner = std::array<double, 7>;

// A cut adds at most half as many corners again, even where rounding has dented the polygon.
struct Outline {
  std::array<Corner, 42> corners;
  int size = 0;

  void add(const Corner& corner) { corners[size++] = corner; }
};

// Keeps the side where sign * (corner[axis] - slope * w - offset) >= 0.
struct Plane {
  int axis;
  double sign;
  double slope;
  double offset = 0;

  double level(const Corner& corner) const { return slope * corner[kW] + offset; }
  double distance(const Corner& corner) const { return sign * (corner[axis] - level(corner)); }
};

// Depends on which end is inside and not on the edge's direction, so neighbours cut it alike.
// Starting from the end nearer the plane keeps the precision when the other is far away.
Corner crossing(const Plane& plane, const Corner& inside, const Corner& outside) {
  const double above = plane.distance(inside);
  const double below = -plane.distance(outside);
  const Corner& from = above <= below ? inside : outside;
  const Corner& to = above <= below ? outside : inside;
  const double t = std::min(above, below) / (above + below);
  Corner corner;
  for (std::size_t i = 0; i < corner.size(); ++i) corner[i] = from[i] + t * (to[i] - from[i]);
  corner[plane.axis] = plane.level(corner);
  return corner;
}

// One step of Sutherland and Hodgman's algorithm.
void cut(const Plane& plane, Outline& outline) {
  const auto inside = [&](const Corner& corner) { return plane.distance(corner) >= 0; };
  if (std::all_of(outline.corners.begin(), outline.corners.begin() + outline.size, inside)) return;
  Outline kept;
  for (int i = 0; i < outline.size; ++i) {
    const Corner& a = outline.corners[i];
    const Corner& b = outline.corners[(i + 1) % outline.size];
    if (inside(a)) kept.add(a);
    if (inside(a) != inside(b)) kept.add(inside(a) ? crossing(plane, a, b) : crossing(plane, b, a));
  }
  std::copy_n(kept.corners.begin(), kept.size, outline.corners.begin());
  outline.size = kept.size;
}

// Whether the triangle reaches w = 0 in a plane through the eye, to within rounding. It covers
// nothing, but a cut would leave a corner at the eye, whose projection is noise.
bool is_edge_on_at_the_eye(const TrianglePositions& triangle) {
  if (std::ranges::all_of(triangle, [](const Position& p) { return p.w > 0; })) return false;
  double determinant = 0;
  double magnitude = 0;
  for (int i = 0; i < 3; ++i) {
    const Position& a = triangle[(i + 1) % 3];
    const Position& b = triangle[(i + 2) % 3];
    const double term = triangle[i].w * (double{a.x} * b.y - double{a.y} * b.x);
    determinant += term;
    magnitude += std::abs(term);
  }
  return std::abs(determinant) <= 0x1p-50 * magnitude;
}

}  // namespace

Clipper::Clipper(const FrameFormat& format, const DrawState& state, Space space)
    : space_(space),
      clip_depth_(!state.depth_clamp),
      near_(space == Space::kClip && state.clip_z == ClipZ::kMinusOneToOne ? -1 : 0),
      guard_band_(format.guard_band()) {
  const double guard = guard_band_;
  if (space == Space::kWindow) {
    view_ = {Range{0, 1.0 * format.width}, Range{0, 1.0 * format.height}};
    guard_ = {Range{-guard, guard}, Range{-guard, guard}};
    return;
  }
  const Box viewport = state.viewport.value_or(format.box());
  left_ = viewport.x0;
  top_ = viewport.y0;
  // An empty viewport has empty bounds, so any size serves.
  half_width_ = std::max(viewport.width(), 1) / 2.0;
  half_height_ = std::max(viewport.height(), 1) / 2.0;
  view_ = {Range{-1, 1}, Range{-1, 1}};
  guard_ = {Range{(-guard - left_) / half_width_ - 1, (guard - left_) / half_width_ - 1},
            Range{1 - (guard - top_) / half_height_, 1 - (-guard - top_) / half_height_}};
}

Clipper::Verdict Clipper::classify(const TrianglePositions& triangle) const {
  unsigned outside_all = ~0U;
  bool cut = false;
  double sum = 0;  // Twelve floats cannot overflow a double.
  for (const Position& position : triangle) {
    const double x = position.x;
    const double y = position.y;
    const double z = position.z;
    const double w = position.w;
    sum += (x + y) + (z + w);
    const auto beyond = [w](double v, const Range& range) {
      return unsigned{v < range.low * w} | unsigned{v > range.high * w} << 1;
    };
    const unsigned depth = (clip_depth_ ? beyond(z, {near_, 1}) : 0) | unsigned{w < kMinW} << 2;
    const unsigned sides = beyond(x, view_[0]) | beyond(y, view_[1]) << 2;
    outside_all &= depth | sides << 3;
    cut |= (depth | beyond(x, guard_[0]) | beyond(y, guard_[1])) != 0;
  }
  if (!std::isfinite(sum)) return Verdict::kNotFinite;
  if (outside_all != 0) return Verdict::kOutside;
  return cut ? Verdict::kNeedsCut : Verdict::kWhole;
}

void Clipper::clip(const TrianglePositions& triangle, Polygon& polygon) const {
  polygon.corners.clear();
  const Verdict verdict = classify(triangle);
  if (verdict == Verdict::kOutside || verdict == Verdict::kNotFinite) return;
  if (is_edge_on_at_the_eye(triangle)) return;

  Outline outline;
  for (int i = 0; i < 3; ++i) {
    const Position& p = triangle[i];
    outline.add({p.x, p.y, p.z, p.w, 1.0 * (i == 0), 1.0 * (i == 1), 1.0 * (i == 2)});
  }
  if (verdict == Verdict::kNeedsCut) {
    // The z planes meet at w = 0, where rounding would move a triangle that lies in one of them,
    // such as a sky, out of it. So they come last, when nothing is left there.
    for (int axis = 0; axis < 2; ++axis) {
      cut({axis, 1, guard_[axis].low}, outline);
      cut({axis, -1, guard_[axis].high}, outline);
    }
    cut({kW, 1, 0, kMinW}, outline);
    if (clip_depth_) {
      cut({kZ, 1, near_}, outline);
      cut({kZ, -1, 1}, outline);
    }
  }
  for (int i = 0; i < outline.size; ++i) {
    const Corner& corner = outline.corners[i];
    const double w = std::max(corner[kW], kMinW);
    WindowVertex window = to_window({corner[0], corner[1], corner[kZ], w});
    if (verdict == Verdict::kNeedsCut) {
      // A later cut's rounding can push a corner back over an earlier plane.
      const double reach = guard_band_ + 0.5;
      window.x = std::clamp(window.x, -reach, reach);
      window.y = std::clamp(window.y, -reach, reach);
      if (clip_depth_) window.z = std::clamp(window.z, 0.0, 1.0);
    }
    polygon.corners.push_back({window, w, {corner[4], corner[5], corner[6]}});
  }
}

}  // namespace rastersim
