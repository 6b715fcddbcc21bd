#pragma once

#include <optional>

#include "sim/settings/settings.h"
#include "tb/unit/blocks.h"
#include "tb/unit/user_unit.h"

namespace rastersim {

// The command line's --dut and the options that go with it. Each call throws InputError.
struct DutRequest {
  UserUnit unit;
  std::string stage_name;  // Of one of kRtlStages. Empty for the edge unit.

  // The stage that it stands for, if there is a unit.
  std::optional<StageId> stage() const;

  // Our block for its stage, whose parameters it is built with.
  UnitSource counterpart(const Settings& settings) const;

  // Checks its ports, and the first time logs Verilator's warnings.
  UnitCalls build(const Settings& settings, Instruments instruments) const;

 private:
  mutable bool warned_ = false;
};

}  // namespace rastersim
