#pragma once

#include <functional>
#include <vector>

#include "model/golden/triangle.h"

namespace rastersim::golden {

enum class Outcome : std::uint8_t { kPassed, kFailed, kDiscarded };

// A covered sample, and what became of it.
struct Fragment {
  const Draw& draw;
  const Triangle& triangle;  // One piece of the clipper's fan.
  TriangleId id;
  int piece;
  Pixel x;
  Pixel y;
  int sample;
  DepthCode depth;
  DepthCode stored;  // Before the test.
  Outcome outcome;
};

using FragmentVisitor = std::function<void(const Fragment&)>;

// Shows `visit` every covered sample in submission order. Returns the last pass's depth buffer,
// by row, then column, then sample.
std::vector<DepthCode> render(const Frame& frame, const FrameFormat& format,
                              const FragmentVisitor& visit);

}  // namespace rastersim::golden
