#pragma once

#include "model/pipeline/stage.h"

namespace rastersim {

// Turns a tile into stamps of sample coverage: every stamp that its box touches, row by row, empty
// or not. A stamp takes a pass for each edge.samples_per_cycle sample indices, or one pass if the
// tile is inside. Passes flow through latency - 1 elastic registers; the last enters the FIFO.
std::unique_ptr<Filter<Tile, Stamp>> make_edge_unit(const char* name, const StageContext& context);

}  // namespace rastersim
