#pragma once

#include <filesystem>

#include "sim/workloads/scene.h"

namespace rastersim {

// The default scene of a glTF 2 file: a part for each primitive of each node, depth first, and the
// first camera among those nodes. Textures are not read.
Model read_gltf(const std::filesystem::path& path, LoadLog& log);

}  // namespace rastersim
