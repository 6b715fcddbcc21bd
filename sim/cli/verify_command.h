#pragma once

#include "sim/cli/dut.h"

namespace rastersim {

struct VerifyCommand {
  std::vector<std::string> scenes;
  SettingsRequest settings;
  std::string rtl;
  DutRequest dut;
  std::int64_t seed = 1;
  std::int64_t seeds = 1;
  std::vector<int> samples;
  bool coverage = false;
  bool require_coverage = false;
  std::string waivers;
  std::string lcov;
  std::string junit;
  std::string wave;
  bool json = false;

  // A shell command that runs one seed on one stage, with the same unit, settings and scenes.
  std::string repeat(StageId stage, std::uint64_t with_seed) const;

  int execute() const;
};

}  // namespace rastersim
