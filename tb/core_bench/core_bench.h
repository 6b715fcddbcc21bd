#pragma once

#include <memory>

#include "model/core/frame.h"
#include "model/core/machine.h"
#include "tb/core_bench/consumer.h"
#include "tb/unit/shim/calls.h"

namespace rastersim {

struct CoreComparison {
  Count triangles = 0;  // After clipping.
  Count quads = 0;
  Count pixels = 0;
  Cycle core_cycles = 0;
  Cycle model_cycles = 0;
  Count mistimed_quads = 0;    // They left the core in another cycle than they left the model.
  bool same_activity = false;  // Each stage's busy and blocked cycles are equal.

  bool agrees() const {
    return core_cycles == model_cycles && mistimed_quads == 0 && same_activity;
  }
};

// Measures the model's timing against raster_core. The model's side is setup, walker, edge unit and
// quad emitter of one engine, with nothing between them; the core's side is a bare clock.
// SystemC elaborates once, so a process builds all of its benches before it runs any.
class CoreBench {
 public:
  // Builds raster_core if need be. Throws InputError for settings that it does not implement.
  CoreBench(const FrameFormat& format, const Machine& machine);

  // With any unit that has the ports of raster_core.
  CoreBench(const FrameFormat& format, const Machine& machine, const UnitCalls& core);
  ~CoreBench();

  // Throws CheckFailure if the core hangs or gives other quads than the golden model. The bench
  // cannot be used after that.
  CoreComparison run(const Frame& frame, Consumer consumer);

 private:
  class Chain;
  std::unique_ptr<Chain> chain_;
};

}  // namespace rastersim
