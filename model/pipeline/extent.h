#pragma once

#include "model/core/machine.h"
#include "model/pipeline/lanes.h"

// The bounds of the host's loops over a stamp's samples and lanes, in whole blocks. Where they are
// constants, the loops vanish.
namespace rastersim {

template <int kLanes>
struct OneSample {
  static constexpr bool kOneSample = true;
  static constexpr int samples = 1;
  static constexpr int lanes = kLanes;
};

using OneBlock = OneSample<kBlockLanes>;

// The stamps of an 8x8 tile, as one wide stamp. Where nothing can tell the difference, the stages
// work out its coverage and depth at once, and then take its stamps' steps one by one.
using WholeSquare = OneSample<kMaxLanes>;

struct AnyExtent {
  static constexpr bool kOneSample = false;

  AnyExtent(const FrameFormat& format, const Machine& machine)
      : samples(format.samples), lanes(std::max(machine.footprint().pixels(), kBlockLanes)) {}

  bool is_one_block() const { return samples * lanes == kBlockLanes; }

  int samples;
  int lanes;
};

}  // namespace rastersim
