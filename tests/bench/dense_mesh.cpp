#include "tests/bench/dense_mesh.h"

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "model/core/random.h"

namespace rastersim::bench {
namespace {

constexpr std::uint32_t kRings = 1024;
constexpr std::uint32_t kSides = 256;
constexpr double kTurn = 2 * std::numbers::pi;

glm::dvec4 surface(std::uint32_t ring, std::uint32_t side) {
  const double u = kTurn * ring / kRings;
  const double v = kTurn * side / kSides;
  const double tube = 0.45 + 0.04 * std::sin(24 * u) * std::sin(9 * v);
  const double radius = 1 + tube * std::cos(v);
  return {radius * std::cos(u), radius * std::sin(u), tube * std::sin(v), 1};
}

glm::dmat4 camera(const FrameFormat& format, int view) {
  Random random(view);
  glm::dmat4 matrix = glm::perspectiveRH_ZO(0.8, 1.0 * format.width / format.height, 1.0, 8.0);
  matrix = glm::translate(matrix, {0, 0, -3.8});
  matrix = glm::rotate(matrix, random.uniform(0, kTurn), {0, 0, 1});
  return glm::rotate(matrix, random.uniform(0.4, 1.1), {1, 0, 0});
}

}  // namespace

Frame dense_mesh(const Settings& settings, int view) {
  const glm::dmat4 to_clip = camera(settings.format, view);
  auto geometry = std::make_shared<Geometry>();
  for (std::uint32_t ring = 0; ring < kRings; ++ring) {
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const glm::vec4 p(to_clip * surface(ring, side));
      geometry->positions.push_back({p.x, p.y, p.z, p.w});
      const auto index = [&](std::uint32_t along, std::uint32_t around) {
        return (ring + along) % kRings * kSides + (side + around) % kSides;
      };
      geometry->triangles.push_back({index(0, 0), index(1, 0), index(1, 1)});
      geometry->triangles.push_back({index(0, 0), index(1, 1), index(0, 1)});
    }
  }
  DrawState state = settings.workload.draw;
  if (state.cull == Cull::kAuto) state.cull = Cull::kBack;
  return {{Pass{settings.workload.clear_depth, {Draw{"mesh", state, geometry}}}}};
}

}  // namespace rastersim::bench
