#pragma once

#include <vector>

#include "model/core/frame.h"
#include "model/core/machine.h"
#include "model/core/random.h"

// Builders of small frames, and seeded random frames and machines.
namespace rastersim::test {

using Triangles = std::vector<TrianglePositions>;

FrameFormat format_of(Pixel width, Pixel height, int samples = 1);

TrianglePositions flat(float x0, float y0, float x1, float y1, float x2, float y2, float z = 0.5F);
Triangles rect(float x0, float y0, float x1, float y1, float z = 0.5F);

Draw draw_of(const Triangles& triangles, const DrawState& state = {}, Space space = Space::kWindow);
Frame frame_of(std::vector<Draw> draws, double clear_depth = 1);

FrameFormat random_format(Random& random);
DrawState random_state(Random& random, const FrameFormat& format);
Frame random_frame(Random& random, const FrameFormat& format);

// One that can be built. The smallest queues and limits are likely.
Machine random_machine(Random& random, const FrameFormat& format);

}  // namespace rastersim::test
