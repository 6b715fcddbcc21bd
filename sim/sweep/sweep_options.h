#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "sim/run/host.h"
#include "sim/sweep/simulator.h"

namespace rastersim {

// The points whose number leaves `index` when divided by `count`.
struct Shard {
  int index = 0;
  int count = 1;
};

// Where and how a sweep runs. Only the simulator can change a result.
struct SweepOptions {
  std::filesystem::path folder;
  int jobs = usable_cores();
  Bytes memory = usable_memory() / 10 * 9;
  Shard shard = {};
  Simulator simulator = {};

  std::function<void(const std::string&)> warn = {};  // Gets the workloads' notes.
  std::function<void(double share_done)> progress = {};
};

}  // namespace rastersim
