#pragma once

#include <ostream>

#include "sim/stats/run_result.h"

namespace rastersim {

inline constexpr int kStatisticsVersion = 1;

// All of a run's statistics, nested, as stats.json holds them.
void write_json(std::ostream& out, const RunResult& result);

}  // namespace rastersim
