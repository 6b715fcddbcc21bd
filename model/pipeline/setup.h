#pragma once

#include "model/pipeline/stage.h"

namespace rastersim {

// Cycles that a setup unit spends on one of the draw's triangles, if it is not culled.
inline int setup_cycles(const Machine::Setup& setup, const DrawState& state) {
  if (state.attributes <= setup.attributes_per_cycle) return setup.interval;
  return std::max(setup.interval, divide_up(state.attributes, setup.attributes_per_cycle));
}

// Snaps, culls, and works out edges, depth plane and bounding box. Triangles flow through
// latency - 1 elastic registers to the issue slot, which drops them or puts them in the FIFO.
std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context);

}  // namespace rastersim
