#pragma once

#include <string_view>
#include <vector>

namespace rastersim {

// A file of sim/presets/, built into the program.
struct Preset {
  std::string_view name;
  std::string_view toml;
};

// In the order of their names.
const std::vector<Preset>& presets();

}  // namespace rastersim
