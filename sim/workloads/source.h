#pragma once

#include <filesystem>
#include <string>

#include "sim/workloads/scene.h"

namespace rastersim {

// Whether the name is a generator's or `builtin`, and not a file's.
bool is_procedural(const std::string& name);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// A procedural source, or a file of any format but a scene file. Throws InputError.
Source load_source(const std::string& name, LoadLog& log);

}  // namespace rastersim
