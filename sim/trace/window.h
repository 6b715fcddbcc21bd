#pragma once

#include <limits>
#include <string_view>

#include "model/core/units.h"

namespace rastersim {

struct Window {
  Count first = 0;
  Count last = std::numeric_limits<Count>::max();

  bool contains(Count value) const { return value >= first && value <= last; }
  bool operator==(const Window&) const = default;
};

// From FIRST:LAST. Either may be left out, or all of it. Throws InputError that names the option.
Window parse_window(std::string_view option, std::string_view text);

}  // namespace rastersim
