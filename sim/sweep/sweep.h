#pragma once

#include <string>
#include <vector>

#include "sim/sweep/design_space.h"
#include "sim/sweep/outcome.h"
#include "sim/sweep/sweep_options.h"

namespace rastersim {

struct SweepRow {
  int point;
  Outcome outcome;
};

struct SweepResults {
  std::vector<SweepRow> rows;  // The shard's points, in order.
  int reused = 0;              // Those that were in the folder already.
  int golden_renders = 0;
  std::string storage_error = {};  // Why it stopped early; empty if it did not.

  int count(PointStatus status) const;
};

// Runs the points that the folder lacks, and stores them there. Throws InputError, before it makes
// the folder if a workload cannot be read or no point is possible. It forks, so the process must
// have one thread and must not have elaborated SystemC.
SweepResults run_sweep(const DesignSpace& space, bool check, const SweepOptions& options);

}  // namespace rastersim
