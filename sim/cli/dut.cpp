#include "sim/cli/dut.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "model/core/errors.h"
#include "tb/verify/link_ports.h"

namespace rastersim {
namespace {

constexpr std::size_t kMostWarnings = 5;

void log_warnings(const std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostWarnings); ++i) {
    spdlog::warn("{}", warnings[i]);
  }
  if (warnings.size() > kMostWarnings) {
    spdlog::warn("Verilator has {} more warnings", warnings.size() - kMostWarnings);
  }
}

// The latencies that our RTL can have are no limit to another's.
Machine with_plain_latencies(Machine machine) {
  machine.setup.size = machine.walker.size = machine.edge.size = machine.quad.size =
      Machine{}.setup.size;
  return machine;
}

}  // namespace

std::optional<StageId> DutRequest::stage() const {
  if (!unit.given()) {
    if (!unit.top.empty()) throw InputError("--top needs the unit's files: --dut, -f or -F");
    return std::nullopt;
  }
  if (unit.top.empty()) throw InputError("the unit's files need --top MODULE");
  return stage_name.empty() ? StageId::kEdge : find_rtl_stage(stage_name).value();
}

UnitSource DutRequest::counterpart(const Settings& settings) const {
  return block_source(*stage(), settings.format, with_plain_latencies(settings.machine));
}

UnitCalls DutRequest::build(const Settings& settings, Instruments instruments) const {
  const Machine machine = with_plain_latencies(settings.machine);
  const OutsideUnit built = build_user_unit(unit, counterpart(settings), instruments);
  if (!std::exchange(warned_, true)) log_warnings(built.warnings);
  verify::check_ports(Unit(built.calls), *verify::make_block(*stage(), {settings.format, machine}));
  return built.calls;
}

}  // namespace rastersim
