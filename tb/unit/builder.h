#pragma once

#include <filesystem>
#include <functional>

#include "tb/unit/shim/calls.h"
#include "tb/unit/source.h"

namespace rastersim {

// Builds a shared object with Verilator and the compiler (RASTERSIM_CXX, or else c++), unless the
// cache has it, and loads it for the rest of the process. Any number of processes may do so at
// once. Throws InputError with the errors of a tool.
const UnitCalls& build_unit(const UnitSource& source);

struct OutsideUnit {
  UnitCalls calls;
  std::vector<std::string> warnings;
};

// The same for a source that has no files, but whose flags name some. Nothing says which others
// those bring in, so Verilator runs every time, and the cache goes by what it writes.
OutsideUnit build_outside_unit(const UnitSource& source);

// A folder of the cache that holds rtl_files().
std::filesystem::path rtl_folder();

// Told the name of the top module before each build, which takes some seconds.
void on_unit_build(std::function<void(const std::string& top)> listener);

}  // namespace rastersim
