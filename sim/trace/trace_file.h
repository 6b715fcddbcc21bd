#pragma once

#include <filesystem>

#include "sim/trace/trace.h"

// Both throw InputError.
namespace rastersim {

// Refuses a path that cannot be written, and a file that holds anything but an earlier trace:
// `run --trace scene.obj` must not destroy the scene.
void check_trace_path(const std::filesystem::path& path);

void save_trace(const std::filesystem::path& path, const Trace& trace);

}  // namespace rastersim
