#pragma once

#include <bit>

#include "model/pipeline/observer.h"

namespace rastersim {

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
