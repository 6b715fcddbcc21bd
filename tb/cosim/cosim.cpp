#include "tb/cosim/cosim.h"

#include <set>
#include <sstream>

#include "tb/cosim/transactor.h"
#include "tb/unit/builder.h"

extern "C" {
const rastersim::UnitCalls* rastersim_setup();
const rastersim::UnitCalls* rastersim_walker();
const rastersim::UnitCalls* rastersim_edge();
const rastersim::UnitCalls* rastersim_quad();
}

namespace rastersim {
namespace {

template <class Description>
auto transactors(const UnitFactory& make_unit) {
  return [make_unit](const char* name, const StageContext& context) {
    return std::make_unique<Transactor<Description>>(name, context, make_unit());
  };  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of the captured function.
}

}  // namespace

std::vector<StageId> parse_rtl_stages(std::string_view names) {
  std::set<StageId> stages;
  std::istringstream list{std::string(names)};
  for (std::string name; std::getline(list >> std::ws, name, ',');) {
    name.erase(name.find_last_not_of(' ') + 1);
    const auto* const found = std::ranges::find(kRtlStages, name, stage_name);
    if (name == "all") {
      stages.insert(kRtlStages.begin(), kRtlStages.end());
    } else if (found != kRtlStages.end()) {
      stages.insert(*found);
    } else {
      throw InputError("--rtl takes setup, walker, edge, quad or all, not '" + name + "'");
    }
  }
  return {stages.begin(), stages.end()};
}

StageOverrides rtl_overrides(const std::vector<StageId>& stages, const FrameFormat& format,
                             const Machine& machine) {
  format.validate();
  machine.validate(format);
  std::map<StageId, UnitSource> sources;  // Any refusal comes before any build.
  for (const StageId stage : stages) sources[stage] = block_source(stage, format, machine);
  StageOverrides overrides;
  for (const auto& [stage, source] : sources) {
    put_in_loop(
        stage, [calls = load_unit(source)] { return std::make_shared<Unit>(calls); }, overrides);
  }
  return overrides;
}

const UnitCalls& load_unit(const UnitSource& source) {
  constexpr std::array kPrebuilt{rastersim_setup, rastersim_walker, rastersim_edge, rastersim_quad};
  for (std::size_t i = 0; i < kPrebuilt.size(); ++i) {
    if (source == block_source(kRtlStages[i], {}, {})) return *kPrebuilt[i]();
  }
  return build_unit(source);
}

void put_in_loop(StageId stage, const UnitFactory& make_unit, StageOverrides& overrides) {
  if (stage == StageId::kSetup) overrides.setup = transactors<SetupStage>(make_unit);
  if (stage == StageId::kWalker) overrides.walker = transactors<WalkerStage>(make_unit);
  if (stage == StageId::kEdge) overrides.edge = transactors<EdgeStage>(make_unit);
  if (stage == StageId::kQuad) overrides.quad = transactors<QuadStage>(make_unit);
}

}  // namespace rastersim
