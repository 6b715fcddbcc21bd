#pragma once

#include <filesystem>

#include "model/core/units.h"

// What this process may use of the machine that it runs on.
namespace rastersim {

using Bytes = Count;

int usable_cores();

// What is free, within the limits of its control groups, which is how Slurm and containers set
// theirs. `root` holds proc/ and sys/.
Bytes usable_memory(const std::filesystem::path& root = "/");

}  // namespace rastersim
