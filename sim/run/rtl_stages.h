#pragma once

#include <set>

#include "model/pipeline/stats/stage_counts.h"
#include "sim/settings/settings.h"

namespace rastersim {

// The stages whose RTL implements these settings.
std::set<StageId> stages_with_rtl_timing(const Settings& settings);

}  // namespace rastersim
