#pragma once

#include "sim/report/sweep_report.h"
#include "sim/sweep/sweep.h"

namespace rastersim {

// What the report of a whole sweep shows.
SweepReport sweep_report(const Study& study, const DesignSpace& space, std::vector<SweepRow> rows);

}  // namespace rastersim
