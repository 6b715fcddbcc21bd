#include "tests/rules/exact_triangle.h"

#include <cmath>

namespace rastersim::test {

long double ExactTriangle::Linear::slope() const { return std::sqrt(a * a + b * b); }

ExactTriangle::ExactTriangle(const TrianglePositions& triangle, const DrawState& state,
                             const FrameFormat& format) {
  using Real = long double;
  // Over x/w and y/w. Each is a vertex's weight over w, times the determinant.
  std::array<Linear, 3> edges;
  for (int i = 0; i < 3; ++i) {
    const Position& p = triangle[(i + 1) % 3];
    const Position& q = triangle[(i + 2) % 3];
    edges[i] = {Real{p.y} * q.w - Real{p.w} * q.y, Real{p.w} * q.x - Real{p.x} * q.w,
                Real{p.x} * q.y - Real{p.y} * q.x};
  }
  const Position& first = triangle[0];
  const Real determinant = edges[0].a * first.x + edges[0].b * first.y + edges[0].c * first.w;
  if (determinant == 0) {
    bounds_ = {{0, 0, -1}};
    return;
  }

  // A vertex attribute, divided by w.
  const auto interpolate = [&](const auto& attribute) {
    Linear sum;
    for (int i = 0; i < 3; ++i) {
      const Real value = attribute(i);
      sum = {sum.a + value * edges[i].a, sum.b + value * edges[i].b, sum.c + value * edges[i].c};
    }
    return Linear{2 * sum.a / format.width / determinant, -2 * sum.b / format.height / determinant,
                  (sum.c - sum.a + sum.b) / determinant};
  };
  for (int vertex = 0; vertex < 3; ++vertex) {
    bounds_.push_back(interpolate([&](int i) { return i == vertex ? 1 : 0; }));
  }
  depth_ = interpolate([&](int i) {
    const Real z = triangle[i].z;
    return state.clip_z == ClipZ::kZeroToOne ? z : (z + triangle[i].w) / 2;
  });
  if (state.depth_clamp) return;
  bounds_.push_back(depth_);
  bounds_.push_back(interpolate([&](int i) { return Real{triangle[i].w} - triangle[i].z; }));
}

double ExactTriangle::margin(double x, double y) const {
  long double least = 1e30;
  for (const Linear& bound : bounds_) {
    const long double value = bound.at(x, y);
    const long double slope = bound.slope();
    least = std::min(least, slope > 0 ? value / slope : value < 0 ? -1e30 : least);
  }
  return static_cast<double>(least);
}

}  // namespace rastersim::test
