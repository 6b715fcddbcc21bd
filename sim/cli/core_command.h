#pragma once

#include <string>
#include <vector>

#include "sim/settings/settings.h"

namespace rastersim {

struct CoreCommand {
  std::vector<std::string> workloads;  // By default the generators and the built-in scene.
  SettingsRequest settings;            // Without an `arch`, every preset in turn.

  int execute() const;
};

}  // namespace rastersim
