#pragma once

#include <array>

#include "model/core/frame_format.h"

namespace rastersim {

// A frame's sample positions, and the box around them.
struct SamplePattern {
  explicit SamplePattern(const FrameFormat& format)
      : count(format.samples), low(format.sample_position(0)), high(low) {
    for (int i = 0; i < count; ++i) {
      const SamplePosition p = positions[i] = format.sample_position(i);
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
  }

  int count;
  SamplePosition low;
  SamplePosition high;
  std::array<SamplePosition, kMaxSamples> positions{};
};

}  // namespace rastersim
