#pragma once

#include "model/pipeline/stage.h"

namespace rastersim {

// Drops a stamp's empty quads and packs the rest, in lane order, quad.quads_per_cycle to a group.
// Each group is a step, and so is an empty stamp.
std::unique_ptr<Filter<Stamp, QuadGroup>> make_quad_emitter(const char* name,
                                                            const StageContext& context);

}  // namespace rastersim
