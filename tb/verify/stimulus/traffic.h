#pragma once

#include "model/core/random.h"
#include "tb/verify/stimulus/stimulus.h"

namespace rastersim::verify {

// The chance, for each probe, of each thing in its Traffic.
struct TrafficMix {
  double gap = 0;
  double stalls = 0;
  double hold = 0;
  double reset = 0;

  Traffic draw(Random& random) const {
    Traffic traffic;
    if (random.chance(gap)) traffic.gap = random.between(1, random.pick({2, 2, 8, 40}));
    if (random.chance(stalls)) {
      traffic.stalls = random.pick({0x1111'1111U, 0x1111'1111U, 0x3333'3333U, 0xF010'0F01U});
      traffic.stalls &= random.bits();
    }
    if (random.chance(hold)) traffic.hold = random.between(1, random.pick({8, 100}));
    if (random.chance(reset)) traffic.reset_after = random.between(1, random.pick({4, 40}));
    return traffic;
  }
};

}  // namespace rastersim::verify
