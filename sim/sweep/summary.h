#pragma once

#include <string>

#include "sim/report/sweep_report.h"
#include "sim/sweep/sweep.h"

// A whole sweep's rows, for people to read.
namespace rastersim {

// For a terminal: every point of a small sweep, and the geometric means.
std::string sweep_table(const DesignSpace& space, const std::vector<SweepRow>& rows);

SweepReport sweep_report(const Study& study, const DesignSpace& space, std::vector<SweepRow> rows);

}  // namespace rastersim
