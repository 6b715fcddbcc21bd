#include "sim/workloads/model.h"

#include <cmath>
#include <glm/common.hpp>

namespace rastersim {

void Bounds::add(const Vector& point) {
  if (!std::isfinite(point.x + point.y + point.z)) return;
  low = glm::min(low, point);
  high = glm::max(high, point);
}

void Bounds::add(const Bounds& other, const Transform& transform) {
  if (other.empty()) return;
  for (const Vector& corner : other.corners()) add(Vector(transform * glm::dvec4(corner, 1)));
}

std::array<Vector, 8> Bounds::corners() const {
  std::array<Vector, 8> all{};
  for (int i = 0; i < 8; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      all[i][axis] = (i >> axis & 1) != 0 ? high[axis] : low[axis];
    }
  }
  return all;
}

std::shared_ptr<const Mesh> share(Mesh mesh) {
  std::vector<std::uint8_t> used(mesh.positions.size());
  for (const VertexIndices& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  Bounds bounds;
  for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
    if (used[vertex] != 0) bounds.add(vector_of(mesh.positions[vertex]));
  }
  mesh.bounds = bounds;
  return std::make_shared<const Mesh>(std::move(mesh));
}

Bounds Part::bounds(const Transform& placement) const {
  Bounds all;
  for (const Transform& instance : instances) all.add(mesh->bounds, placement * instance);
  return all;
}

Camera Camera::moved(const Transform& transform) const {
  Camera camera = *this;
  camera.eye = transform * glm::dvec4(eye, 1);
  camera.forward = transform * glm::dvec4(forward, 0);
  camera.up = transform * glm::dvec4(up, 0);
  return camera;
}

Load Model::load() const {
  Load load;
  for (const Part& part : parts) {
    const Count copies = std::ssize(part.instances);
    load +=
        {copies * std::ssize(part.mesh->triangles), copies * std::ssize(part.mesh->positions), 1};
  }
  return load;
}

}  // namespace rastersim
