#pragma once

#include "sim/check/golden_pixel.h"
#include "sim/check/pixel_history.h"
#include "sim/probe/probe.h"
#include "sim/probe/touches.h"

namespace rastersim {

// All that is known of one touch.
struct TouchFacts {
  const FrameFormat& format;
  Pixel x;
  Pixel y;
  const TriangleIndex::Entry& draw;
  const Touch& touch;
  const PixelHistory& history;
  const std::vector<GoldenSample>& golden;
};

// Adds a paragraph to the report.
void explain(const TouchFacts& facts, PixelReport& report);

}  // namespace rastersim
