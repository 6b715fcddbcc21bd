#include "tb/verify/our_units.h"

#include "tb/prebuilt/load_unit.h"

namespace rastersim::verify {

UnitLoader our_unit(StageId stage, const Configuration& configuration) {
  const UnitSource plain = block_source(stage, configuration.format, configuration.machine);
  return [plain](Instruments instruments) { return load_unit(checked(plain, instruments)); };
}

}  // namespace rastersim::verify
