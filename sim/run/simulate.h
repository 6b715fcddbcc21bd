#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sim/check/digest.h"
#include "sim/run/run_observer.h"
#include "sim/workloads/workload.h"

namespace rastersim {

struct StageOverrides;

struct SimulateOptions {
  bool check = true;

  // From golden_digests(), for the same workload, format and workload settings. Without them the
  // check runs the golden model beside the pipeline.
  std::span<const FrameDigest> golden = {};

  // Without the check: is shown each frame's digest, for a caller that compares them later.
  std::function<void(const FrameDigest&)> on_digest = {};

  // What the workload would make of these settings, if the caller has it already.
  std::span<const Frame> frames = {};

  const StageOverrides* overrides = nullptr;

  // The stages to replace by our RTL, as --rtl takes them. With `overrides`, it only names those.
  std::string rtl = {};

  std::vector<RunObserver*> observers = {};
  std::function<void(double share_done)> progress = {};
};

// Runs every frame, or up to the first failure, which is in the result and is not thrown. Prints
// nothing. Throws InputError. SystemC elaborates once, so a process can call it once.
RunResult simulate(const Workload& workload, const Settings& settings,
                   const SimulateOptions& options = {});

// One for each frame. They hold for every machine, and taking them does not elaborate SystemC.
// `frames` is as in SimulateOptions.
std::vector<FrameDigest> golden_digests(const Workload& workload, const Settings& settings,
                                        std::span<const Frame> frames = {});

}  // namespace rastersim
