#pragma once

#include "sim/sweep/sweep.h"

namespace rastersim {

inline constexpr const char* kSpeedup = "speedup";
inline constexpr const char* kMeanSpeedup = "speedup_geomean";

// With a baseline, puts two statistics first in the rows of a whole sweep: the baseline's time over
// the point's, where both have one; and the geometric mean of that over the workloads, where every
// workload has it.
void add_speedups(const DesignSpace& space, std::vector<SweepRow>& rows);

}  // namespace rastersim
