#pragma once

#include <set>
#include <string>

#include "model/pipeline/stats/stage_counts.h"
#include "sim/settings/settings.h"

namespace rastersim {

// The stages whose RTL implements these settings.
std::set<StageId> stages_with_rtl_timing(const Settings& settings);

// The stages that --rtl names, in pipeline order and between commas. Throws InputError for an
// unknown name, or for a setting that one of them does not implement.
std::string checked_rtl_names(std::string_view names, const Settings& settings);

}  // namespace rastersim
