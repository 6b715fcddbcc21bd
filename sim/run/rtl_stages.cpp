#include "sim/run/rtl_stages.h"

#include "tb/cosim/cosim.h"

namespace rastersim {

std::set<StageId> stages_with_rtl_timing(const Settings& settings) {
  std::set<StageId> stages;
  for (const StageId stage : kRtlStages) {
    if (!rtl_refusal(stage, settings.machine)) stages.insert(stage);
  }
  return stages;
}

std::string checked_rtl_names(std::string_view names, const Settings& settings) {
  std::string checked;
  for (const StageId stage : parse_rtl_stages(names)) {
    if (const auto refusal = rtl_refusal(stage, settings.machine)) throw InputError(*refusal);
    checked.append(checked.empty() ? "" : ",").append(stage_name(stage));
  }
  if (checked.empty() && !names.empty()) throw InputError("--rtl names no stage");
  return checked;
}

}  // namespace rastersim
