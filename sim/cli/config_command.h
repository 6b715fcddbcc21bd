#pragma once

#include <string>

#include "sim/settings/settings.h"

namespace rastersim {

struct ConfigCommand {
  SettingsRequest settings;
  std::string reference;  // "settings", "statistics" or empty.

  int execute() const;
};

}  // namespace rastersim
