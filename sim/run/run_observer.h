#pragma once

#include <span>

#include "model/core/frame.h"
#include "model/pipeline/observer.h"
#include "sim/stats/run_result.h"

namespace rastersim {

// An observer of every frame of a run. It does not see the replays that locate a mismatch.
class RunObserver : public Observer {
 public:
  // The frame lasts until end_frame returns.
  virtual void begin_frame(const Frame& /*frame*/, int /*index*/) {}

  // If no observer does, end_frame gets no depths, which spares a copy of the buffer.
  virtual bool wants_depth() const { return true; }

  // Not called for a frame that a hang or an assertion stopped. `depth` is the buffer after the
  // last pass, by row, then column, then sample. `last` is whether the run ends here.
  virtual void end_frame(std::span<const DepthCode> /*depth*/, bool /*last*/) {}

  virtual void end_run(const RunResult& /*result*/) {}
};

}  // namespace rastersim
