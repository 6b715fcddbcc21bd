#pragma once

#include <string>

#include "sim/settings/settings.h"

namespace rastersim {

// As --set takes it.
std::string value_text(const SettingValue& value);

// Every key with its help, as a file that --arch reads back to the same settings. Workload keys
// that were not assigned are commented out, so that they override nothing.
std::string settings_toml(const Settings& settings);

// The reference of every key, which is docs/settings.md.
std::string settings_markdown();

}  // namespace rastersim
