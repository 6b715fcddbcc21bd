#pragma once

#include <string>

#include "sim/settings/settings.h"

namespace rastersim {

struct ProbeCommand {
  std::string workload;
  SettingsRequest settings;
  std::string pixel;  // X,Y.
  int frame = 0;

  int execute() const;
};

}  // namespace rastersim
