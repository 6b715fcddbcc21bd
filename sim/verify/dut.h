#pragma once

#include <optional>

#include "sim/settings/settings.h"
#include "tb/unit/blocks.h"
#include "tb/unit/user_unit.h"

// What `run` and `verify` share in choosing and building units. All of it throws InputError.
namespace rastersim {

// The command line's --dut and the options that go with it.
struct DutRequest {
  UserUnit unit;
  std::string stage_name;  // Empty for the edge unit.

  // The stage that it stands for, if there is a unit.
  std::optional<StageId> stage() const;

  // Our block for its stage, whose parameters it is built with.
  UnitSource counterpart(const Settings& settings) const;

  // Checks its ports, and the first time logs Verilator's warnings.
  UnitCalls build(const Settings& settings, Instruments instruments) const;

 private:
  mutable bool warned_ = false;
};

// Those of --rtl and the one of --dut, in pipeline order.
std::vector<StageId> chosen_stages(const std::string& rtl, const DutRequest& dut);

// Logs a line before each unit that has to be compiled.
void log_unit_builds();

// FILE.PART.fst from FILE.fst.
std::filesystem::path with_part(std::filesystem::path file, const std::string& part);

// Refuses a file that could not be written, and leaves it as it is.
void expect_writable(const std::filesystem::path& file);

}  // namespace rastersim
