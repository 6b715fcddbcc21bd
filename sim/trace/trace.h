#pragma once

#include <vector>

#include "sim/trace/queues.h"
#include "sim/trace/window.h"

namespace rastersim {

// All that some triangles did in some cycles of one frame.
struct Trace {
  Queues queues;
  int frame = 0;
  Window cycles = {};
  Window triangles = {};
  bool cut = false;  // `cycles` ends earlier than was asked.

  std::vector<Handoff> handoffs = {};  // Those on offer in any of the cycles; each link's in order.
  std::vector<QueueStep> steps = {};   // Those before the first cycle are summed, and moved to it.
};

}  // namespace rastersim
