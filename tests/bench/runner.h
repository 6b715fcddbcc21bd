#pragma once

#include <functional>

#include "tests/bench/cases.h"
#include "tests/bench/contestants.h"

namespace rastersim::bench {

struct Measurement {
  double seconds = 0;  // CPU time.
  Count triangles = 0;
  Count samples_passed = 0;
  Count peak_kilobytes = 0;
};

// Each call draws the case once. A process makes one of these.
using Runner = std::function<Measurement()>;

Runner make_runner(const Case& drawn, const Contestant& contestant, const Options& options);

}  // namespace rastersim::bench
