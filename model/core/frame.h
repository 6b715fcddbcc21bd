#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/core/draw_state.h"

namespace rastersim {

inline constexpr Count kMaxTriangles = 100'000'000;

// Window positions are in pixels, with z in 0..1 and w = 1.
enum class Space : std::uint8_t { kClip, kWindow };

struct Position {
  float x;
  float y;
  float z;
  float w;
};
using TrianglePositions = std::array<Position, 3>;

using Color = std::array<float, 4>;   // Red, green, blue and alpha as displayed, in 0..1.
using Normal = std::array<float, 3>;  // In view space: x right, y up, z toward the eye.
using Uv = std::array<float, 2>;
using VertexIndices = std::array<std::uint32_t, 3>;

// What a vertex shader put out. An attribute list is empty or has an entry for each position.
struct Geometry {
  Space space = Space::kClip;
  std::vector<Position> positions;
  std::vector<VertexIndices> triangles;
  std::vector<Color> colors;
  std::vector<Normal> normals;
  std::vector<Uv> uvs;

  TrianglePositions corners(const VertexIndices& triangle) const {
    return {positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]};
  }
};

struct Draw {
  std::string name;
  DrawState state;
  std::shared_ptr<const Geometry> geometry;
  Color color{1, 1, 1, 1};  // Multiplies the vertex colours.
};

// Starts with a depth clear. Colour is kept from the pass before.
struct Pass {
  double clear_depth = 1;
  std::vector<Draw> draws;
};

// Draws and triangles are numbered from 0 through all of the frame's passes.
struct Frame {
  std::vector<Pass> passes;

  Count triangle_count() const {
    Count count = 0;
    for (const Pass& pass : passes) {
      for (const Draw& draw : pass.draws) count += std::ssize(draw.geometry->triangles);
    }
    return count;
  }
};

}  // namespace rastersim
