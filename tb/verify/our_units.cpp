#include "tb/verify/our_units.h"

#include "tb/unit/builder.h"

extern "C" {
const rastersim::UnitCalls* rastersim_checked_setup();
const rastersim::UnitCalls* rastersim_checked_walker();
const rastersim::UnitCalls* rastersim_checked_edge();
const rastersim::UnitCalls* rastersim_checked_quad();
}

namespace rastersim::verify {

UnitLoader our_unit(StageId stage, const Configuration& configuration) {
  return [plain = block_source(stage, configuration.format, configuration.machine)](
             Instruments instruments) {
    constexpr std::array kPrebuilt{rastersim_checked_setup, rastersim_checked_walker,
                                   rastersim_checked_edge, rastersim_checked_quad};
    const UnitSource source = checked(plain, instruments);
    for (std::size_t i = 0; i < kPrebuilt.size(); ++i) {
      if (source == checked(block_source(kRtlStages[i], {}, {}))) return *kPrebuilt[i]();
    }
    return build_unit(source);
  };
}

}  // namespace rastersim::verify
