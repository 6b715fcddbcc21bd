#include "tb/cosim/cosim.h"

#include <set>
#include <sstream>

#include "tb/cosim/transactor.h"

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
    if (name == "all") {
      stages.insert(kRtlStages.begin(), kRtlStages.end());
    } else if (const std::optional<StageId> stage = find_rtl_stage(name)) {
      stages.insert(*stage);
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
  for (const auto& [stage, source] : sources) put_in_loop(stage, load_unit(source), overrides);
  return overrides;
}

void put_in_loop(StageId stage, const UnitFactory& make_unit, StageOverrides& overrides) {
  if (stage == StageId::kSetup) overrides.setup = transactors<SetupStage>(make_unit);
  if (stage == StageId::kWalker) overrides.walker = transactors<WalkerStage>(make_unit);
  if (stage == StageId::kEdge) overrides.edge = transactors<EdgeStage>(make_unit);
  if (stage == StageId::kQuad) overrides.quad = transactors<QuadStage>(make_unit);
}

void put_in_loop(StageId stage, const UnitCalls& calls, StageOverrides& overrides) {
  put_in_loop(stage, [calls] { return std::make_shared<Unit>(calls); }, overrides);
}

}  // namespace rastersim
