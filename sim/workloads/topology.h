#pragma once

#include <vector>

#include "model/core/frame.h"
#include "sim/settings/workload_settings.h"

namespace rastersim {

constexpr Count triangles_in(Topology topology, Count vertices) {
  return topology == Topology::kList ? vertices / 3 : std::max<Count>(vertices - 2, 0);
}

// Appends the triangles of `count` vertices, of which the i-th is vertex(i), all wound alike.
template <class Vertex>
void assemble(Topology topology, Count count, Vertex vertex, std::vector<VertexIndices>& out) {
  const auto add = [&](Count a, Count b, Count c) {
    out.push_back({static_cast<std::uint32_t>(vertex(a)), static_cast<std::uint32_t>(vertex(b)),
                   static_cast<std::uint32_t>(vertex(c))});
  };
  for (Count i = 0; i < triangles_in(topology, count); ++i) {
    if (topology == Topology::kList) add(3 * i, 3 * i + 1, 3 * i + 2);
    if (topology == Topology::kStrip) add(i, i + 1 + i % 2, i + 2 - i % 2);
    if (topology == Topology::kFan) add(0, i + 1, i + 2);
  }
}

}  // namespace rastersim
