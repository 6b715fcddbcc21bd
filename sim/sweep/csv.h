#pragma once

#include <string>
#include <string_view>

#include "sim/sweep/sweep.h"

namespace rastersim {

// A row for each point: its workload, varied keys, status, reason and statistics.
std::string results_csv(const DesignSpace& space, const std::vector<SweepRow>& rows);

// Quoted where RFC 4180 or a spreadsheet's separators need it, and after an apostrophe if a
// spreadsheet would take it for a formula.
std::string csv_cell(std::string_view text);

}  // namespace rastersim
