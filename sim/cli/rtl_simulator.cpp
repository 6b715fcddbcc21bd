#include "sim/cli/rtl_simulator.h"

#include <dlfcn.h>

#include "sim/cli/chosen_stages.h"
#include "sim/sweep/fingerprint.h"
#include "tb/cosim/cosim.h"

namespace rastersim {
namespace {

constexpr Bytes kCompilerMemory = 512 << 20;

// Our RTL is part of the executable, so each point builds what it needs. A user's is built before
// any point runs, and is known by what it compiled to, whichever files that came from.
class RtlPoints {
 public:
  RtlPoints(const std::string& rtl, DutRequest dut)
      : dut_(std::move(dut)), ours_(chosen_stages(rtl, dut_)), names_(stage_names(ours_, dut_)) {
    std::erase(ours_, dut_.stage());
  }

  bool empty() const { return names_.empty(); }

  std::string identify(const Settings& settings) {
    for (const StageId stage : ours_) {
      if (const auto refusal = rtl_refusal(stage, settings.machine)) throw InputError(*refusal);
    }
    return dut_.stage() ? names_ + ' ' + variant(settings).fingerprint : names_;
  }

  RunResult run(const Workload& workload, const Settings& settings, SimulateOptions options) {
    StageOverrides overrides = build_ours(settings);
    if (dut_.stage()) put_in_loop(*dut_.stage(), variant(settings).calls, overrides);
    options.overrides = &overrides;
    options.rtl = names_;
    return simulate(workload, settings, options);
  }

 private:
  struct Variant {
    UnitCalls calls{};
    std::string fingerprint;
    std::string error;
  };

  // The settings were accepted, so an error is the host's, and does not make the point impossible.
  StageOverrides build_ours(const Settings& settings) const {
    try {
      return rtl_overrides(ours_, settings.format, settings.machine);
    } catch (const InputError& error) {
      throw std::runtime_error(error.what());
    }
  }

  const Variant& variant(const Settings& settings) {
    const auto [entry, added] = variants_.try_emplace(dut_.counterpart(settings).parameters);
    Variant& variant = entry->second;
    if (added) {
      try {
        variant.calls = dut_.build(settings, {});
        Dl_info library{};
        dladdr(reinterpret_cast<void*>(variant.calls.tick), &library);
        variant.fingerprint = Fingerprint().add_file(library.dli_fname).hex();
      } catch (const InputError& error) {
        variant.error = error.what();
      }
    }
    if (!variant.error.empty()) throw InputError(variant.error);
    return variant;
  }

  DutRequest dut_;
  std::vector<StageId> ours_;
  std::string names_;
  std::map<std::map<std::string, int>, Variant> variants_;
};

}  // namespace

Simulator rtl_simulator(const std::string& rtl, const DutRequest& dut) {
  const auto points = std::make_shared<RtlPoints>(rtl, dut);
  if (points->empty()) return {};
  return {std::bind_front(&RtlPoints::run, points), std::bind_front(&RtlPoints::identify, points),
          kCompilerMemory};
}

}  // namespace rastersim
