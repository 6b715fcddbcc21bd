#pragma once

#include <vector>

#include "model/core/frame.h"

namespace rastersim {

// Finds a frame's draws and triangles by their numbers. The frame must outlive it.
class TriangleIndex {
 public:
  struct Entry {
    const Draw* draw;
    int pass;
    TriangleId first;

    const VertexIndices& indices(TriangleId id) const {
      return draw->geometry->triangles[id - first];
    }
  };

  explicit TriangleIndex(const Frame& frame) {
    TriangleId first = 0;
    for (int pass = 0; pass < std::ssize(frame.passes); ++pass) {
      for (const Draw& draw : frame.passes[pass].draws) {
        draws_.push_back({&draw, pass, first});
        first += draw.geometry->triangles.size();
      }
    }
  }

  const std::vector<Entry>& draws() const { return draws_; }

  int draw_of(TriangleId id) const {
    const auto after = std::ranges::upper_bound(draws_, id, {}, &Entry::first);
    return static_cast<int>(after - draws_.begin()) - 1;
  }

 private:
  std::vector<Entry> draws_;
};

}  // namespace rastersim
