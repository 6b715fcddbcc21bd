#pragma once

#include <future>
#include <optional>

#include "model/pipeline/simulation.h"
#include "sim/check/digest.h"
#include "sim/check/failure.h"

namespace rastersim {

// Checks one frame against the golden model. What it is given must outlive it.
class FrameCheck {
 public:
  // Without `golden`, starts the golden model on a thread of its own.
  FrameCheck(const Frame& frame, const FrameFormat& format, const FrameDigest* golden = nullptr);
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
