#include "sim/workloads/gltf/primitive.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/workloads/gltf/accessor.h"
#include "sim/workloads/topology.h"

namespace rastersim {
namespace {

// glTF's colours are linear, and ours are sRGB.
Color displayed(const Accessor::Element& linear) {
  Color color{};
  for (int i = 0; i < 4; ++i) {
    const double v = linear[i] > 0 ? std::min(linear[i], 1.0) : 0;
    const double encoded = v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
    color[i] = static_cast<float>(i == 3 ? v : encoded);
  }
  return color;
}

Point to_point(const Accessor::Element& e) { return point_of({e[0], e[1], e[2]}); }
Uv to_uv(const Accessor::Element& e) {
  return {static_cast<float>(e[0]), static_cast<float>(e[1])};
}

std::vector<VertexIndices> read_triangles(GltfDocument& document, const JsonView& primitive,
                                          Count vertices) {
  std::optional<Accessor> indices;
  if (const JsonView reference = primitive["indices"]) {
    indices.emplace(document, reference, 1, 1);
    if (indices->type() == Scalar::kFloat) reference.fail("must be whole numbers");
  }
  const Topology topology = *topology_of(primitive);
  const Count count = indices ? indices->size() : vertices;
  if (topology == Topology::kList && count % 3 != 0) {
    primitive.fail(fmt::format("has {} vertices, which are not whole triangles", count));
  }
  const auto vertex = [&](Count i) {
    const Count index = indices ? static_cast<Count>((*indices)[i][0]) : i;
    if (index < 0 || index >= vertices) {
      primitive.fail(fmt::format("uses vertex {}, but there are {}, from 0", index, vertices));
    }
    return index;
  };
  std::vector<VertexIndices> triangles;
  triangles.reserve(triangles_in(topology, count));
  assemble(topology, count, vertex, triangles);
  return triangles;
}

// The vertices to decode. Primitives may each use a little of one large accessor, and then the
// triangles are renumbered to what they use.
std::vector<std::uint32_t> keep_vertices(std::vector<VertexIndices>& triangles, Count vertices) {
  std::vector<std::uint32_t> kept;
  if (vertices <= 3 * std::ssize(triangles)) {
    kept.resize(vertices);
    std::iota(kept.begin(), kept.end(), 0);
    return kept;
  }
  for (const VertexIndices& triangle : triangles) {
    kept.insert(kept.end(), triangle.begin(), triangle.end());
  }
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  for (VertexIndices& triangle : triangles) {
    for (std::uint32_t& vertex : triangle) {
      vertex = static_cast<std::uint32_t>(std::ranges::lower_bound(kept, vertex) - kept.begin());
    }
  }
  return kept;
}

}  // namespace

std::optional<Topology> topology_of(const JsonView& primitive) {
  // Modes 0 to 3 are points and lines, and the rest run in the order of Topology.
  constexpr Count kTriangles = 4;
  const Count mode = primitive["mode"].whole(kTriangles);
  if (mode > 6) primitive["mode"].fail("must be from 0 to 6");
  if (!primitive["attributes"]) primitive["attributes"].fail("is missing");
  if (mode < kTriangles || !primitive["attributes"]["POSITION"]) return std::nullopt;
  return static_cast<Topology>(mode - kTriangles);
}

Load primitive_load(const GltfDocument& document, const JsonView& primitive) {
  const auto count = [&](const JsonView& reference) {
    return reference.lookup(document["accessors"])["count"].whole();
  };
  const Count vertices = count(primitive["attributes"]["POSITION"]);
  const JsonView indices = primitive["indices"];
  const Count triangles =
      triangles_in(*topology_of(primitive), indices ? count(indices) : vertices);
  return {triangles, std::min(vertices, 3 * triangles), 1};
}

Mesh read_mesh(GltfDocument& document, const JsonView& primitive) {
  const JsonView attributes = primitive["attributes"];
  const Count vertices = Accessor(document, attributes["POSITION"], 3, 3).size();
  Mesh mesh;
  mesh.triangles = read_triangles(document, primitive, vertices);
  const std::vector<std::uint32_t> kept = keep_vertices(mesh.triangles, vertices);

  const auto read = [&](const char* name, int fewest, int most, auto& out, auto convert) {
    const JsonView reference = attributes[name];
    if (!reference) return;
    const Accessor accessor(document, reference, fewest, most);
    if (accessor.size() != vertices) {
      reference.fail(fmt::format("has {} elements, and POSITION {}", accessor.size(), vertices));
    }
    out.reserve(kept.size());
    for (const std::uint32_t vertex : kept) out.push_back(convert(accessor[vertex]));
  };
  read("POSITION", 3, 3, mesh.positions, to_point);
  read("NORMAL", 3, 3, mesh.normals, to_point);
  read("TEXCOORD_0", 2, 2, mesh.uvs, to_uv);
  read("COLOR_0", 3, 4, mesh.colors, displayed);
  return mesh;
}

Material read_material(const GltfDocument& document, const JsonView& primitive) {
  if (!primitive["material"]) return {};
  const JsonView material = primitive["material"].lookup(document["materials"]);
  const std::string mode = material["alphaMode"].text("OPAQUE");
  if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND") {
    material["alphaMode"].fail("must be OPAQUE, MASK or BLEND");
  }
  const auto factor = material["pbrMetallicRoughness"]["baseColorFactor"].numbers({1, 1, 1, 1});
  return {displayed({factor[0], factor[1], factor[2], mode == "BLEND" ? factor[3] : 1}),
          material["doubleSided"].flag(),
          mode == "MASK"    ? AlphaMode::kMask
          : mode == "BLEND" ? AlphaMode::kBlend
                            : AlphaMode::kOpaque};
}

}  // namespace rastersim
