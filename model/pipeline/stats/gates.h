#pragma once

#include "model/core/machine.h"
#include "model/pipeline/stats/stage_counts.h"

namespace rastersim {

// NAND2 equivalents of the stages that have RTL, without the storage of their queues.
Count estimated_gates(const FrameFormat& format, const Machine& machine);

// The share of the front end's setup, or of one engine's stage. 0 for a stage without RTL.
Count estimated_gates(StageId stage, const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
