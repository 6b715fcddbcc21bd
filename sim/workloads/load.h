#pragma once

#include <optional>
#include <string>

#include "model/core/frame.h"

namespace rastersim {

inline constexpr Count kMaxVertices = 3 * kMaxTriangles;
inline constexpr Count kMaxDraws = 1'000'000;

// The size of a frame or of a part of one, counted before memory is taken for it.
struct Load {
  Count triangles = 0;
  Count vertices = 0;
  Count draws = 0;

  Load& operator+=(const Load& other) {
    triangles += other.triangles;
    vertices += other.vertices;
    draws += other.draws;
    return *this;
  }

  // The limit that it passes, in words.
  std::optional<std::string> excess() const {
    if (triangles > kMaxTriangles) return "more than the limit of 100 million triangles";
    if (vertices > kMaxVertices) return "more than the limit of 300 million vertices";
    if (draws > kMaxDraws) return "more than the limit of a million draws";
    return std::nullopt;
  }
};

}  // namespace rastersim
