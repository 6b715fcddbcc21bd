#pragma once

#include <functional>

#include "model/core/frame.h"
#include "tests/bench/options.h"

namespace rastersim::bench {

// Triangles to draw.
struct Case {
  std::string name;
  std::vector<std::string> sets;  // KEY=VALUE each; the command line's come after them.
  std::function<Frame(const Settings&)> frame;
};

// Throws InputError for a name that is no case.
std::vector<Case> select_cases(const Options& options);

}  // namespace rastersim::bench
