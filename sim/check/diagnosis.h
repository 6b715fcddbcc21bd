#pragma once

#include "model/pipeline/simulation.h"
#include "sim/check/digest.h"
#include "sim/check/failure.h"

namespace rastersim {

// For digests that differ: replays the frame to find the first triangle and sample that are wrong,
// and the stage that made them so.
Failure diagnose(Simulation& simulation, const Frame& frame, const FrameFormat& format,
                 const FrameDigest& expected, const FrameDigest& actual);

}  // namespace rastersim
