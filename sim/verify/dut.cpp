#include "sim/verify/dut.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cstring>

#include "tb/cosim/cosim.h"
#include "tb/verify/link_ports.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;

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
  return stage_name.empty() ? StageId::kEdge : parse_rtl_stages(stage_name).front();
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

std::vector<StageId> chosen_stages(const std::string& rtl, const DutRequest& dut) {
  if (!rtl.empty() && parse_rtl_stages(rtl).empty()) throw InputError("--rtl names no stage");
  const std::optional<StageId> own = dut.stage();
  if (!own) return parse_rtl_stages(rtl);
  return parse_rtl_stages(std::string(stage_name(*own)) + (rtl.empty() ? "" : "," + rtl));
}

void log_unit_builds() {
  on_unit_build([](const std::string& top) { spdlog::info("compiling {}, for the cache", top); });
}

fs::path with_part(fs::path file, const std::string& part) {
  return file.replace_extension("." + part + file.extension().string());
}

void expect_writable(const fs::path& file) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(file).parent_path() / ".";
  const fs::path& checked = fs::exists(file, ignored) ? file : folder;
  const int error = fs::is_directory(file, ignored)      ? EISDIR
                    : access(checked.c_str(), W_OK) == 0 ? 0
                                                         : errno;
  if (error != 0) throw InputError("cannot write " + file.string() + ": " + std::strerror(error));
}

}  // namespace rastersim
