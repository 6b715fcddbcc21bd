#pragma once

#include <string>

#include "sim/stats/run_result.h"

namespace rastersim {

// The screenful that `run` prints.
std::string summary_table(const RunResult& result);

}  // namespace rastersim
