#pragma once

#include "model/core/machine.h"
#include "model/core/random.h"

namespace rastersim::test {

struct Platform {
  FrameFormat format;
  Machine machine;
};

// Sets of RTL parameters. The first is the one inside the program; each other takes a build.
inline constexpr int kVariants = 6;

// Whether several engines may use memory before a pass ends, on a frame of random_format().
bool engines_contend(const Machine& machine);

// A random frame format and machine that have the variant's parameters.
Platform random_platform(Random& random, int variant);

}  // namespace rastersim::test
