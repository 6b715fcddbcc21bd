#pragma once

#include <spdlog/spdlog.h>

#include "sim/workloads/workload.h"

namespace rastersim {

// Loads it, and logs its notes.
inline Workload load_workload(const std::string& name) {
  Workload workload(name);
  for (const std::string& note : workload.notes()) spdlog::warn("{}", note);
  return workload;
}

}  // namespace rastersim
