#include "sim/cli/config_command.h"

#include <iostream>

#include "sim/cli/exit_status.h"
#include "sim/settings/printing.h"
#include "sim/stats/reference.h"

namespace rastersim {

int ConfigCommand::execute() const {
  const Settings resolved = resolve_settings(settings);
  if (reference.empty()) {
    std::cout << settings_toml(resolved);
  } else {
    std::cout << (reference == "settings" ? settings_markdown() : statistics_markdown());
  }
  return kExitSuccess;
}

}  // namespace rastersim
