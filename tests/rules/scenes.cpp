#include "tests/rules/scenes.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace rastersim::test {
namespace {

using Face = std::array<glm::dvec3, 3>;

// An octahedron whose faces are split in four, `levels` times, and pushed out to the unit sphere.
std::vector<Face> sphere(int levels) {
  std::vector<Face> faces;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) faces.push_back({glm::dvec3{x, 0, 0}, {0, y, 0}, {0, 0, z}});
    }
  }
  for (; levels > 0; --levels) {
    std::vector<Face> finer;
    for (const auto& [a, b, c] : faces) {
      const glm::dvec3 ab = glm::normalize(a + b);
      const glm::dvec3 bc = glm::normalize(b + c);
      const glm::dvec3 ca = glm::normalize(c + a);
      finer.insert(finer.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
    }
    faces = finer;
  }
  return faces;
}

glm::dvec3 point_in_cube(Random& random, double reach) {
  return {random.uniform(-reach, reach), random.uniform(-reach, reach),
          random.uniform(-reach, reach)};
}

glm::dmat3 rotation(Random& random) {
  const glm::dvec3 x = glm::normalize(point_in_cube(random, 1));
  const glm::dvec3 y = glm::normalize(glm::cross(x, point_in_cube(random, 1)));
  return {x, y, glm::cross(x, y)};
}

}  // namespace

Triangles lattice_triangles(Random& random, const FrameFormat& format, int count) {
  Triangles triangles(count);
  for (TrianglePositions& triangle : triangles) {
    const double grid = random.pick({1.0, 2.0, 2.0, 8.0, 16.0, 256.0, 512.0, 4096.0});
    const double reach = random.chance(0.002) ? format.width : random.pick({1.0, 2.0, 5.0, 14.0});
    const double x = random.uniform(0, format.width);
    const double y = random.uniform(0, format.height);
    const auto near = [&](double centre, double radius, Pixel side) {
      const double value = std::round((centre + random.uniform(-radius, radius)) * grid) / grid;
      return static_cast<float>(std::clamp<double>(value, 0, side));
    };
    for (Position& vertex : triangle) {
      vertex = {near(x, reach, format.width), near(y, reach, format.height),
                static_cast<float>(random.uniform(0.01, 0.99)), 1};
    }
    if (random.chance(0.2)) triangle[1].y = triangle[0].y;
    if (random.chance(0.2)) triangle[2].x = triangle[0].x;
    if (random.chance(0.02)) {
      triangle[2].x = near(x, format.width, format.width);
      triangle[2].y = near(y, format.height, format.height);
    }
  }
  return triangles;
}

Position to_clip(const Position& window, const FrameFormat& format, float w) {
  return {static_cast<float>((2.0 * window.x / format.width - 1) * w),
          static_cast<float>((1 - 2.0 * window.y / format.height) * w), window.z * w, w};
}

Triangles cells(Random& random, const FrameFormat& format, double low, double high) {
  Triangles triangles;
  for (Pixel y = 0; y < format.height; y += 16) {
    for (Pixel x = 0; x < format.width; x += 16) {
      const auto vertex = [&](Pixel left, Pixel top) {
        const auto stray = [&] { return random.between(0, 3 * 256) / 256.0F; };
        const Position p{left + stray(), top + stray(),
                         static_cast<float>(random.uniform(low, high)), 1};
        return to_clip(p, format, random.pick({0.5F, 1.0F, 4.0F}));
      };
      triangles.push_back(
          {vertex(x, y), vertex(x + 13, y), vertex(x + random.pick({0, 13}), y + 13)});
      random.shuffle(triangles.back());
    }
  }
  return triangles;
}

Triangles room(Random& random, ClipZ clip_z) {
  // The eye is at least 0.02 from a wall, and the near plane's corners at most 0.01 from the eye.
  constexpr double kNear = 0.002;
  constexpr double kFar = 20;
  const glm::dvec3 eye = point_in_cube(random, 0.32);
  const glm::dvec3 stretch = point_in_cube(random, 2) + 3.0;
  const glm::dmat3 turn = rotation(random);
  const double zoom = random.pick({0.3, 1.0, 3.0});
  Triangles triangles;
  for (const Face& face : sphere(random.between(0, 3))) {
    TrianglePositions& triangle = triangles.emplace_back();
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 v = turn * (stretch * (face[i] - eye));
      const double z = (v.z - kNear) * kFar / (kFar - kNear);
      triangle[i] = {static_cast<float>(v.x * zoom), static_cast<float>(v.y * zoom),
                     static_cast<float>(clip_z == ClipZ::kZeroToOne ? z : 2 * z - v.z),
                     static_cast<float>(v.z)};
    }
  }
  return triangles;
}

}  // namespace rastersim::test
