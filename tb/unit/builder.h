#pragma once

#include <filesystem>
#include <functional>

#include "tb/unit/shim/calls.h"
#include "tb/unit/source.h"

namespace rastersim {

// RASTERSIM_CACHE, or else rastersim/ in the user's cache folder.
std::filesystem::path cache_folder();

// Builds a shared object with Verilator and the compiler (RASTERSIM_CXX, or else c++), unless the
// cache has it, and loads it for the rest of the process. Any number of processes may do so at
// once. Throws InputError with the errors of a tool.
const UnitCalls& build_unit(const UnitSource& source);

// Told the name of the top module before each build, which takes some seconds.
void on_unit_build(std::function<void(const std::string& top)> listener);

}  // namespace rastersim
