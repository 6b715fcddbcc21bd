#include "sim/workloads/builtin/shapes.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace rastersim {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kStep = 1e-4;  // For derivatives.

// Well above libm's last bit, so that every host gives the same vertices and seams close.
Point rounded(const Vector& v) { return point_of(glm::round(v * 0x1p14) / 0x1p14); }

}  // namespace

Mesh tessellate(const Patch& patch, int columns, int rows, const Paint& paint) {
  Mesh mesh;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const double u = static_cast<double>(column) / columns;
      const double v = static_cast<double>(row) / rows;
      const auto low = static_cast<std::uint32_t>(mesh.positions.size());
      const std::uint32_t high = low + columns + 1;
      const Vector point = patch(u, v);
      // A little way in, since a pole has no tangent along u.
      const double inside = row == rows ? v - 2 * kStep : v + kStep;
      const Vector base = patch(u, inside);
      const Vector normal =
          glm::cross(patch(u + kStep, inside) - base, patch(u, inside + kStep) - base);
      mesh.positions.push_back(rounded(point));
      mesh.normals.push_back(rounded(glm::normalize(normal)));
      mesh.uvs.push_back({static_cast<float>(u), static_cast<float>(1 - v)});
      if (paint) mesh.colors.push_back(paint(u, v));
      if (row == rows || column == columns) continue;
      mesh.triangles.push_back({low, low + 1, high + 1});
      mesh.triangles.push_back({low, high + 1, high});
    }
  }
  return mesh;
}

void append(Mesh& mesh, const Mesh& piece) {
  const auto base = static_cast<std::uint32_t>(mesh.positions.size());
  for (const auto& [a, b, c] : piece.triangles) {
    mesh.triangles.push_back({base + a, base + b, base + c});
  }
  const auto join = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  join(mesh.positions, piece.positions);
  join(mesh.normals, piece.normals);
  join(mesh.uvs, piece.uvs);
  join(mesh.colors, piece.colors);
}

Mesh panel(const Vector& corner, const Vector& right, const Vector& up) {
  return tessellate([&](double u, double v) { return corner + u * right + v * up; }, 1, 1);
}

Mesh block(const Vector& low, const Vector& high) {
  Mesh mesh;
  const auto side = [&](int axis) { return glm::dmat3(1)[axis % 3] * (high - low); };
  for (int axis = 0; axis < 3; ++axis) {
    append(mesh, panel(low, side(axis + 2), side(axis + 1)));
    append(mesh, panel(low + side(axis), side(axis + 1), side(axis + 2)));
  }
  return mesh;
}

Patch lathe(std::function<std::array<double, 2>(double, double)> profile) {
  return [profile = std::move(profile)](double u, double v) {
    const auto [radius, height] = profile(u, v);
    return Vector(radius * std::sin(kTurn * u), height, radius * std::cos(kTurn * u));
  };
}

Patch tube(std::function<Vector(double)> curve, double radius, const Vector& side) {
  return [curve = std::move(curve), radius, side](double u, double v) {
    const Vector centre = curve(v);
    const Vector along = glm::normalize(curve(v + kStep) - centre);
    const Vector across = glm::normalize(glm::cross(along, side));
    return centre + radius * (std::cos(kTurn * u) * across +
                              std::sin(kTurn * u) * glm::cross(along, across));
  };
}

}  // namespace rastersim
