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
    : near_(space == Space::kClip && state.clip_z == ClipZ::kMinusOneToOne ? -1 : 0),
      clip_depth_(!state.depth_clamp),
      guard_band_(format.guard_band()) {
  std::array<Range, 2> view{Range{0, 1.0 * format.width}, Range{0, 1.0 * format.height}};
  if (space == Space::kClip) {
    // An empty viewport has empty bounds, so any size serves.
    const Box viewport = state.viewport.value_or(format.box());
    axes_ = {Axis{1, std::max(viewport.width(), 1) / 2.0, 1.0 * viewport.x0},
             Axis{-1, std::max(viewport.height(), 1) / -2.0, 1.0 * viewport.y0},
             Axis{-near_, 1 / (1 - near_), 0}};
    view = {Range{-1, 1}, Range{-1, 1}};
  }
  view_ = uncut_ = {Floats{0, 0, static_cast<float>(near_), 0}, Floats{0, 0, 1, 1}};
  const double margin = space == Space::kClip ? 0x1p-22 : 0;
  for (int axis = 0; axis < 2; ++axis) {
    const auto at = [&](double pixels) {
      return (pixels - axes_[axis].corner) / axes_[axis].scale - axes_[axis].shift;
    };
    const auto [low, high] = std::minmax({at(-guard_band_), at(guard_band_)});
    guard_[axis] = {low, high};
    uncut_.low[axis] = static_cast<float>(low + std::abs(low) * margin);
    uncut_.high[axis] = static_cast<float>(high - std::abs(high) * margin);
    view_.low[axis] = std::max(static_cast<float>(view[axis].low), +uncut_.low[axis]);
    view_.high[axis] = std::min(static_cast<float>(view[axis].high), +uncut_.high[axis]);
  }
}

Clipper::Verdict Clipper::classify_beyond_view(const TrianglePositions& triangle) const {
  const Flags tested{-1, -1, clip_depth_ ? -1 : 0, -1};
  Floats zero{};
  Flags too_low = tested;
  Flags too_high = tested;
  Flags crossed{};
  for (const Position& position : triangle) {
    const Floats v = lanes_of(position);
    zero += v * 0;
    too_low &= ~view_.above_low(v);
    too_high &= ~view_.below_high(v);
    crossed |= ~uncut_.contains(v);
  }
  if (any(zero != 0)) return Verdict::kNotFinite;
  if (any(too_low | too_high)) return Verdict::kOutside;
  return any(crossed & tested) ? Verdict::kNeedsCut : Verdict::kWhole;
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
    WindowVertex window = to_window(corner[0], corner[1], corner[kZ], w);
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
