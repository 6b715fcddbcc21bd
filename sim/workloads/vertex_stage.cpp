#include "sim/workloads/vertex_stage.h"

#include <glm/geometric.hpp>

namespace rastersim {
namespace {

Position position_of(const glm::dvec4& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z),
          static_cast<float>(v.w)};
}

void add_instance(const Mesh& mesh, const Transform& to_view, const glm::dmat4& to_clip,
                  Geometry& out) {
  const glm::dmat3 linear(to_view);
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const bool mirrored = glm::dot(linear[0], cofactors[0]) < 0;

  const auto base = static_cast<std::uint32_t>(out.positions.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    out.triangles.push_back({base + a, base + (mirrored ? c : b), base + (mirrored ? b : c)});
  }
  const glm::dmat4 whole = to_clip * to_view;
  for (const Point& point : mesh.positions) {
    out.positions.push_back(position_of(whole * glm::dvec4(vector_of(point), 1)));
  }
  for (const Point& normal : mesh.normals) {
    const Vector turned = cofactors * vector_of(normal);
    const double length = glm::length(turned);
    const bool usable = length > 0 && std::isfinite(length);
    out.normals.push_back(usable ? point_of(turned / (mirrored ? -length : length))
                                 : Normal{0, 0, 1});
  }
  out.colors.insert(out.colors.end(), mesh.colors.begin(), mesh.colors.end());
  out.uvs.insert(out.uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
}

}  // namespace

Geometry project(const Part& part, const Transform& to_view, const glm::dmat4& to_clip) {
  const Mesh& mesh = *part.mesh;
  const std::size_t copies = part.instances.size();
  Geometry out;
  out.positions.reserve(copies * mesh.positions.size());
  out.triangles.reserve(copies * mesh.triangles.size());
  out.normals.reserve(copies * mesh.normals.size());
  out.colors.reserve(copies * mesh.colors.size());
  out.uvs.reserve(copies * mesh.uvs.size());
  for (const Transform& instance : part.instances) {
    add_instance(mesh, to_view * instance, to_clip, out);
  }
  return out;
}

Geometry transformed(Geometry geometry, const Transform& transform) {
  for (Position& p : geometry.positions) {
    p = position_of(transform * glm::dvec4(p.x, p.y, p.z, p.w));
  }
  return geometry;
}

}  // namespace rastersim
