#pragma once

#include "tb/unit/shim/calls.h"
#include "tb/unit/source.h"

namespace rastersim {

// A block of the default machine, plain or checked(), from inside the program. For any other
// source, build_unit(source).
const UnitCalls& load_unit(const UnitSource& source);

}  // namespace rastersim
