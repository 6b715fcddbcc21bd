#pragma once

#include "model/core/units.h"

namespace rastersim {

// Whatever takes the quads. It is ready or not by the cycle alone, so two benches can share it.
struct Consumer {
  std::uint64_t stall_seed = 0;  // 0 never stalls.

  // Each stretch of 64 cycles is ready always, never, or in a share of its cycles between those.
  bool ready(Cycle cycle) const {
    return stall_seed == 0 || scramble(2 * cycle) % 4 < scramble(cycle / 64 * 2 + 1) % 5;
  }

 private:
  std::uint64_t scramble(std::uint64_t value) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
    value = (value + stall_seed * kGoldenRatio) * kGoldenRatio;
    return (value ^ value >> 32) * kGoldenRatio >> 32;
  }
};

}  // namespace rastersim
