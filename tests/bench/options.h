#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/settings/settings.h"

namespace rastersim::bench {

// An empty list selects the defaults.
struct Options {
  std::vector<std::string> cases;
  std::vector<std::string> contestants;
  std::vector<std::string> simd;
  std::filesystem::path scenes;
  int seed = 0;
  int view = 0;
  int repeats = 5;
  bool memory = false;
  SettingsRequest settings;
};

}  // namespace rastersim::bench
