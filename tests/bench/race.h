#pragma once

#include "tests/bench/options.h"

namespace rastersim::bench {

// Times each contestant on each case, and prints a table. Throws CheckFailure if they do not draw
// the same thing.
void race(const Options& options);

}  // namespace rastersim::bench
