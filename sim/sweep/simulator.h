#pragma once

#include <functional>
#include <string>

#include "sim/run/host.h"
#include "sim/run/simulate.h"

namespace rastersim {

// How a sweep simulates a point: by default with the model alone.
struct Simulator {
  // Called in the point's own process. An InputError makes the point impossible.
  std::function<RunResult(const Workload&, const Settings&, const SimulateOptions&)> run = simulate;

  // Called first, in the sweep's process: all that decides a point's result beside the arguments of
  // `run` and the executable. An InputError makes the point impossible.
  std::function<std::string(const Settings&)> identify = [](const Settings&) { return ""; };

  Bytes extra_memory = 0;
};

}  // namespace rastersim
