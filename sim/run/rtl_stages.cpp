#include "sim/run/rtl_stages.h"

namespace rastersim {

std::set<StageId> stages_with_rtl_timing(const Settings& /*unused*/) { return {}; }

}  // namespace rastersim
