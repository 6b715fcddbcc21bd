#pragma once

#include <span>

#include "sim/workloads/model.h"

namespace rastersim {

inline constexpr const char* kPolygonTooLarge =
    "a concave face has more than the limit of 2048 corners";

// Appends corners - 2 triangles that tile the face, wound as it is. False for kPolygonTooLarge.
bool triangulate(std::span<const std::uint32_t> corners, std::span<const Point> positions,
                 std::vector<VertexIndices>& out);

}  // namespace rastersim
