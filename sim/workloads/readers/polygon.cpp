#include "sim/workloads/readers/polygon.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "sim/workloads/topology.h"

namespace rastersim {
namespace {

constexpr std::size_t kMaxConcaveCorners = 2048;

struct Corner {
  glm::dvec2 at;
  std::uint32_t vertex;
};

double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Seen along the axis nearest to its normal, from the side on which it runs counter-clockwise.
void flatten(std::span<const std::uint32_t> corners, std::span<const Point> positions,
             std::vector<Corner>& ring) {
  const auto at = [&](std::size_t i) {
    return vector_of(positions[corners[i]]) - vector_of(positions[corners[0]]);
  };
  Vector normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) normal += glm::cross(at(i - 1), at(i));
  int axis = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
  if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;
  const double side = normal[axis] < 0 ? -1 : 1;
  ring.clear();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    ring.push_back({{at(i)[(axis + 1) % 3], side * at(i)[(axis + 2) % 3]}, corners[i]});
  }
}

// The corner at i and its two neighbours.
std::array<Corner, 3> around(const std::vector<Corner>& ring, std::size_t i) {
  return {ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]};
}

bool is_convex(const std::vector<Corner>& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto [a, b, c] = around(ring, i);
    // A repeated point could hide an inward turn.
    if (turn(a.at, b.at, c.at) < 0 || (a.at == b.at && ring.size() <= kMaxConcaveCorners)) {
      return false;
    }
  }
  return true;
}

bool is_ear(const std::vector<Corner>& ring, std::size_t i) {
  const std::array<Corner, 3> ear = around(ring, i);
  const glm::dvec2 a = ear[0].at;
  const glm::dvec2 b = ear[1].at;
  const glm::dvec2 c = ear[2].at;
  if (a == b || b == c) return true;
  // A face with a hole visits the ends of the bridge to it twice.
  return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](const Corner& other) {
           const glm::dvec2& p = other.at;
           return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                  turn(c, a, p) >= 0;
         });
}

}  // namespace

bool triangulate(std::span<const std::uint32_t> corners, std::span<const Point> positions,
                 std::vector<VertexIndices>& out) {
  if (corners.size() == 3) {
    out.push_back({corners[0], corners[1], corners[2]});
    return true;
  }
  thread_local std::vector<Corner> ring;
  flatten(corners, positions, ring);
  if (!is_convex(ring)) {
    if (ring.size() > kMaxConcaveCorners) return false;
    // A face that crosses itself may run out of ears. What is left of it becomes a fan.
    for (std::size_t i = 0, misses = 0; ring.size() > 3 && misses < ring.size(); i %= ring.size()) {
      if (!is_ear(ring, i)) {
        ++i;
        ++misses;
        continue;
      }
      const auto [a, b, c] = around(ring, i);
      out.push_back({a.vertex, b.vertex, c.vertex});
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      i += ring.size() - 1;
      misses = 0;
    }
  }
  assemble(Topology::kFan, std::ssize(ring), [](Count i) { return ring[i].vertex; }, out);
  return true;
}

}  // namespace rastersim
