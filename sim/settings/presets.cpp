#include "sim/settings/presets.h"

namespace rastersim {

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all{
#include "preset_files.inc"
  };
  return all;
}

}  // namespace rastersim
