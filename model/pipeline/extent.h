#pragma once

#include "model/core/machine.h"
#include "model/pipeline/lanes.h"

// The bounds of the host's loops over a stamp's samples and lanes, in whole blocks. Where they are
// constants, the loops vanish.
namespace rastersim {

struct OneSample {
  static constexpr bool kOneSample = true;
  static constexpr bool kOneBlock = true;
  static constexpr int samples = 1;
  static constexpr int lanes = kBlockLanes;
};

struct OneBlock {
  static constexpr bool kOneSample = false;
  static constexpr bool kOneBlock = true;
  int samples;
  static constexpr int lanes = kBlockLanes;
};

struct AnyExtent {
  static constexpr bool kOneSample = false;
  static constexpr bool kOneBlock = false;

  AnyExtent(const FrameFormat& format, const Machine& machine)
      : samples(format.samples), lanes(std::max(machine.footprint().pixels(), kBlockLanes)) {}

  // Calls `use` with the type that has the most constants.
  template <class User>
  [[gnu::always_inline]] auto narrow(User use) const {
    if (lanes != kBlockLanes) return use(*this);
    return samples == 1 ? use(OneSample{}) : use(OneBlock{samples});
  }

  int samples;
  int lanes;
};

}  // namespace rastersim
