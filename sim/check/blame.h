#pragma once

#include "sim/check/failure.h"
#include "sim/check/golden_pixel.h"
#include "sim/check/pixel_history.h"
#include "sim/check/sample_key.h"

namespace rastersim {

// Names the stage that lost, invented or changed a triangle's sample. `history` and `golden` are of
// that triangle at the sample's pixel.
Mismatch blame(TriangleId id, SampleKey place, const PixelHistory& history,
               std::vector<GoldenSample> golden, const FrameFormat& format);

}  // namespace rastersim
