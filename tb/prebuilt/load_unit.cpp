#include "tb/prebuilt/load_unit.h"

#include "tb/unit/blocks.h"
#include "tb/unit/builder.h"
#include "tb/unit/instruments.h"

using Entry = const rastersim::UnitCalls*();
extern "C" Entry rastersim_setup, rastersim_walker, rastersim_edge, rastersim_quad;
extern "C" Entry rastersim_checked_setup, rastersim_checked_walker, rastersim_checked_edge,
    rastersim_checked_quad;

namespace rastersim {

const UnitCalls& load_unit(const UnitSource& source) {
  constexpr std::array kPlain{rastersim_setup, rastersim_walker, rastersim_edge, rastersim_quad};
  constexpr std::array kChecked{rastersim_checked_setup, rastersim_checked_walker,
                                rastersim_checked_edge, rastersim_checked_quad};
  for (std::size_t i = 0; i < kRtlStages.size(); ++i) {
    const UnitSource plain = block_source(kRtlStages[i], {}, {});
    if (source == plain) return *kPlain[i]();
    if (source == checked(plain)) return *kChecked[i]();
  }
  return build_unit(source);
}

}  // namespace rastersim
