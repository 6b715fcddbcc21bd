#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/core/frame.h"
#include "sim/workloads/load.h"

// Three-dimensional input, before any camera. Space is right-handed, with y up.
namespace rastersim {

using Point = std::array<float, 3>;
using Vector = glm::dvec3;
using Transform = glm::dmat4;  // Affine.

inline Vector vector_of(const Point& p) { return {p[0], p[1], p[2]}; }
inline Point point_of(const Vector& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

// An axis-aligned box around the finite points that were added.
struct Bounds {
  Vector low{std::numeric_limits<double>::infinity()};
  Vector high{-std::numeric_limits<double>::infinity()};

  void add(const Vector& point);
  void add(const Bounds& other, const Transform& transform);
  bool empty() const { return low.x > high.x; }
  Vector centre() const { return empty() ? Vector(0) : (low + high) / 2.0; }
  std::array<Vector, 8> corners() const;
};

// An attribute list is empty or has an entry for each position. Front faces are counter-clockwise.
struct Mesh {
  std::vector<Point> positions;
  std::vector<VertexIndices> triangles;
  std::vector<Color> colors;
  std::vector<Point> normals;
  std::vector<Uv> uvs;
  Bounds bounds;  // Of the triangles; share() sets it.
};
std::shared_ptr<const Mesh> share(Mesh mesh);

enum class AlphaMode : std::uint8_t { kOpaque, kMask, kBlend };

struct Material {
  Color color{1, 1, 1, 1};
  bool double_sided = false;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
};

// One draw: a mesh, once for each instance.
struct Part {
  std::string name;
  std::shared_ptr<const Mesh> mesh;
  Material material = {};
  std::vector<Transform> instances = {Transform(1)};

  Bounds bounds(const Transform& placement) const;
};

struct Camera {
  Vector eye{0};
  Vector forward{0, 0, -1};
  Vector up{0, 1, 0};
  double fov = 0;          // Vertical, in radians; 0 for an orthographic camera.
  double half_height = 0;  // Of an orthographic camera's view.
  double near = 0;
  double far = std::numeric_limits<double>::infinity();

  Camera moved(const Transform& transform) const;
};

struct Model {
  std::vector<Part> parts;
  std::optional<Camera> camera = {};

  Load load() const;
};

}  // namespace rastersim
