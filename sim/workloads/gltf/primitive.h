#pragma once

#include <optional>

#include "sim/settings/workload_settings.h"
#include "sim/workloads/gltf/document.h"
#include "sim/workloads/model.h"

namespace rastersim {

// Nothing for points and lines, and for a primitive with no positions.
std::optional<Topology> topology_of(const JsonView& primitive);

// What read_mesh() would give, at most, without reading a buffer.
Load primitive_load(const GltfDocument& document, const JsonView& primitive);

Mesh read_mesh(GltfDocument& document, const JsonView& primitive);
Material read_material(const GltfDocument& document, const JsonView& primitive);

}  // namespace rastersim
