#pragma once

#include <string>

#include "sim/workloads/workload.h"

namespace rastersim {

// A workload, with a fingerprint of what was loaded that does not depend on where its files lie.
struct KnownWorkload {
  Workload workload;
  std::string fingerprint;
};

// Throws InputError, also if a file changes meanwhile.
KnownWorkload load_known_workload(const std::string& name);

}  // namespace rastersim
