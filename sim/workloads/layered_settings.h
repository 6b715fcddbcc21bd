#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sim/settings/settings.h"

namespace rastersim {

// Workload settings, and which of them someone chose.
struct ChosenSettings {
  WorkloadSettings values;
  std::set<std::string, std::less<>> keys;
};

// Lays a scene's own settings over those around them, and under the user's overrides.
class SettingsLayers {
 public:
  explicit SettingsLayers(const Settings& user);
  SettingsLayers(const SettingsLayers&) = delete;
  SettingsLayers& operator=(const SettingsLayers&) = delete;

  const ChosenSettings& base() const { return base_; }
  ChosenSettings over(ChosenSettings below, std::span<const Assignment> assignments);

 private:
  ChosenSettings base_;
  WorkloadSettings scratch_;
  SettingTable table_;  // Bound to scratch_.
};

}  // namespace rastersim
