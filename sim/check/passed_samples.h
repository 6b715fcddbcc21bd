#pragma once

#include <bit>

#include "model/pipeline/observer.h"

namespace rastersim {

// The lanes of a stamp at (x, y) that lie in the frame. A faulty stage may pass others.
inline LaneMask lanes_in_frame(const FrameFormat& format, Pixel x, Pixel y) {
  if (!format.box().contains(x, y)) return 0;
  return lane_columns(0, std::min(format.width - x, 8)) &
         lane_rows(0, std::min(format.height - y, 8));
}

// Calls visit(x, y, sample, depth) for each sample of `result` that passed.
template <class Visitor>
void for_each_passed(const DepthResult& result, int samples, const Visitor& visit) {
  for (int sample = 0; sample < samples; ++sample) {
    for (LaneMask rest = result.passed[sample]; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      visit(result.x + kLaneCoordinates<lane_x>[lane], result.y + kLaneCoordinates<lane_y>[lane],
            sample, result.depth(sample, lane));
    }
  }
}

}  // namespace rastersim
