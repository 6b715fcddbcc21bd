#pragma once

#include "sim/cli/dut.h"

namespace rastersim {

struct StageOverrides;

// The options of `run` that put RTL in the loop.
struct RtlRequest {
  std::string stages;
  DutRequest dut;
  std::string wave;         // FILE.fst or FILE.vcd.
  std::string wave_cycles;  // FIRST:LAST, of which either may be left out.
};

// The units that stand in for stages in one run.
class RtlLoop {
 public:
  // Builds them. Throws InputError.
  RtlLoop(const RtlRequest& request, const Settings& settings);

  // Null if there are none.
  const StageOverrides* overrides() const { return overrides_.get(); }

  // From stage_names().
  const std::string& names() const { return names_; }

 private:
  std::shared_ptr<StageOverrides> overrides_;
  std::string names_;
};

}  // namespace rastersim
