#pragma once

#include <string>
#include <vector>

#include "sim/cli/dut.h"
#include "sim/settings/settings.h"

namespace rastersim {

struct SweepCommand {
  std::vector<std::string> workloads;  // One of them may be a study file.
  SettingsRequest settings;
  std::vector<std::string> vary;      // KEY=A,B,... each.
  std::vector<std::string> baseline;  // KEY=VALUE each.
  std::string rtl;
  DutRequest dut;
  bool no_check = false;
  std::string out;
  int jobs = 0;          // 0 is every core.
  double gigabytes = 0;  // 0 is what the host has free.
  std::string shard;     // I/N, or empty.

  int execute() const;
};

}  // namespace rastersim
