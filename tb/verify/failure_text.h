#pragma once

#include "tb/verify/bench.h"

namespace rastersim::verify {

// As "mismatch at cycle 3: stamp 0 of input 0 is wrong".
std::string headline(const Failure& failure);

// The triangle in pixels, its box, and whatever else is not at its default. One line.
std::string probe_text(const Probe& probe, const Block& block);

// Lines: each input, the pins of the one that failed, and for a mismatch the values that differ,
// with masks drawn side by side.
std::vector<std::string> explain(const Stimulus& stimulus, const Failure& failure,
                                 const Block& block);

}  // namespace rastersim::verify
