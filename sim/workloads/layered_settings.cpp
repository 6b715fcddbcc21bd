#include "sim/workloads/layered_settings.h"

namespace rastersim {

SettingsLayers::SettingsLayers(const Settings& user) : base_{user.workload, user.overrides} {
  scratch_.declare(table_);
}

ChosenSettings SettingsLayers::over(ChosenSettings below, std::span<const Assignment> assignments) {
  scratch_ = below.values;
  for (const Assignment& assignment : assignments) {
    if (base_.keys.contains(assignment.key)) continue;
    assign(table_, assignment);
    below.keys.insert(assignment.key);
  }
  below.values = scratch_;
  return below;
}

}  // namespace rastersim
