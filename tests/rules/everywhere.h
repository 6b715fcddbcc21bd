#pragma once

#include <functional>

#include "model/pipeline/stats/statistics.h"
#include "tests/support/frames.h"
#include "tests/support/samples.h"

namespace rastersim::test {

using StatisticsCheck = std::function<void(const Statistics&)>;

// Draws the frame in the golden model, in the pipeline, and in the pipeline with the RTL edge unit.
// Fails the test unless all three pass the same samples of each triangle at the same depths, so
// what holds of the result holds of each. `check` sees both pipelines' runs, in a child process.
// The RTL runs only with the default subpixel and guard-band bits, since others would need a build.
Rendering render_everywhere(const Frame& frame, const FrameFormat& format,
                            const StatisticsCheck& check = {}, const Machine& machine = {});

// The samples that the triangles cover, whatever their depth.
Rendering cover_everywhere(const Triangles& triangles, const FrameFormat& format,
                           Space space = Space::kWindow, DrawState state = {});

// In an image that goes by row, then column, then sample.
inline Count index_of(const FrameFormat& format, Pixel x, Pixel y, int sample = 0) {
  return (Count{y} * format.width + x) * format.samples + sample;
}

// An image of how many triangles passed at each sample.
std::vector<int> hits(const Rendering& rendering, const FrameFormat& format);

// Fails the test unless each sample in the box passed once, and none outside it.
void expect_once_in(const Box& box, const Rendering& rendering, const FrameFormat& format);

Count passed_of(const Rendering& rendering, TriangleId triangle);

}  // namespace rastersim::test
