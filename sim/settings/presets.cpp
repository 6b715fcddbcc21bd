#include "sim/settings/presets.h"

namespace rastersim {

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> files{
#include "preset_files.inc"
    };
    for (Preset& file : files) file.name = file.name.substr(0, file.name.rfind('.'));
    return files;
  }();
  return all;
}

}  // namespace rastersim
