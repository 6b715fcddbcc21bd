#pragma once

#include <string>

#include "sim/sweep/sweep.h"

namespace rastersim {

// For a terminal: every point of a small sweep, and the geometric means.
std::string sweep_table(const DesignSpace& space, const std::vector<SweepRow>& rows);

}  // namespace rastersim
