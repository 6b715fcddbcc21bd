#pragma once

#include <filesystem>

#include "sim/workloads/scene.h"

namespace rastersim {

// Reads a TOML scene, and each file that it names once. Throws InputError.
Scene read_scene_file(const std::filesystem::path& path);

}  // namespace rastersim
