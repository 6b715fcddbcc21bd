#pragma once

#include "tb/verify/blocks/block.h"

namespace rastersim::verify {

// The bins of the two handshakes, which every block has.
struct HandshakeBins {
  explicit HandshakeBins(Block& block)
      : links(block.bins("links", {{"no_offer", "offer"}, {"no_result", "taken", "stalled"}})),
        stall(block.bins("stall", {{"none", "one_cycle", "short", "long"}})),
        flow(block.bins("flow", {{"back_to_back", "after_gap", "backpressure"}})),
        reset(block.bins("reset", {{"idle", "offer", "owed", "stalled"}})),
        power_on(block.bins("power_on", {{"zeros", "random"}})) {}

  BinGroup& links;
  BinGroup& stall;
  BinGroup& flow;
  BinGroup& reset;
  BinGroup& power_on;
};

}  // namespace rastersim::verify
