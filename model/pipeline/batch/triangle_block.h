#pragma once

#include <span>

#include "model/pipeline/items.h"

// The host works out the arithmetic of clip and setup for a block of triangles at a time, one in
// each vector lane. The stages then take them one by one.
namespace rastersim {

inline constexpr int kBlockTriangles = 64;

using TriangleMask = std::uint64_t;

template <class Value>
struct alignas(64) Column : std::array<Value, kBlockTriangles> {};

// Triangles in a row, from one draw.
struct InputBlock {
  void set(int index, const TrianglePositions& positions) {
    for (int vertex = 0; vertex < 3; ++vertex) vertices[vertex][index] = positions[vertex];
  }

  // Takes as many of the triangles as fit.
  void gather(const Position* positions, std::span<const VertexIndices> triangles) {
    const std::size_t taken = std::min<std::size_t>(triangles.size(), kBlockTriangles);
    count = static_cast<int>(taken);
    const auto ahead = [&](std::size_t i) { return &triangles[std::min(i, triangles.size() - 1)]; };
    for (std::size_t i = 0; i < taken; ++i) {
      if (i % 4 == 0) {
        __builtin_prefetch(ahead(i + 3 * taken));
        __builtin_prefetch(&positions[ahead(i + taken)->front()]);
      }
      for (int vertex = 0; vertex < 3; ++vertex)
        vertices[vertex][i] = positions[triangles[i][vertex]];
    }
  }

  TrianglePositions get(int index) const {
    return {vertices[0][index], vertices[1][index], vertices[2][index]};
  }

  DrawContext* draw;
  TriangleId first_id;
  int count;
  std::array<Column<Position>, 3> vertices;
};

struct WindowBlock {
  void set(int index, const WindowTriangle& vertices) {
    for (int vertex = 0; vertex < 3; ++vertex) {
      x[vertex][index] = vertices[vertex].x;
      y[vertex][index] = vertices[vertex].y;
      z[vertex][index] = vertices[vertex].z;
    }
  }
  WindowTriangle get(int index) const {
    const auto one = [&](int i) { return WindowVertex{x[i][index], y[i][index], z[i][index]}; };
    return {one(0), one(1), one(2)};
  }

  std::array<Column<double>, 3> x;
  std::array<Column<double>, 3> y;
  std::array<Column<double>, 3> z;
};

}  // namespace rastersim
