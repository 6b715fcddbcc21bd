#pragma once

#include <future>
#include <optional>

#include "model/pipeline/simulation.h"
#include "sim/check/failure.h"
#include "sim/check/golden_digest.h"

namespace rastersim {

// Once, after the frame's run, which the observer saw.
FrameDigest pipeline_digest(DigestObserver& observer, const Simulation& simulation,
                            const FrameFormat& format);

// Checks one frame against the golden model. What it is given must outlive it.
class FrameCheck {
 public:
  // Without `golden`, starts the golden model on threads of its own, one for each of the `cores` at
  // most.
  FrameCheck(const Frame& frame, const FrameFormat& format, const FrameDigest* golden = nullptr,
             int cores = 1);
  ~FrameCheck() { stop_.request_stop(); }
  FrameCheck(const FrameCheck&) = delete;
  FrameCheck& operator=(const FrameCheck&) = delete;

  // It must see the frame's run.
  Observer& observer() { return observer_; }

  // Once, after that run. A mismatch replays the frame on `simulation`.
  std::optional<Failure> verdict(Simulation& simulation);

 private:
  const Frame& frame_;
  const FrameFormat& format_;
  const FrameDigest* given_;
  DigestObserver observer_;
  std::stop_source stop_;
  std::future<std::optional<FrameDigest>> rendered_;
};

}  // namespace rastersim
