#pragma once

#include <string>

#include "model/core/units.h"

namespace rastersim {

// The command line's --trace options.
struct TraceRequest {
  static constexpr Count kMinLimit = 1000;
  static constexpr Count kMaxLimit = 10'000'000;

  std::string file = {};
  std::string cycles = {};     // FIRST:LAST. Either may be left out, or all of it.
  std::string triangles = {};  // The same.
  int frame = 0;
  Count limit = 200'000;  // On the handoffs. The window ends early to keep to it.
};

}  // namespace rastersim
