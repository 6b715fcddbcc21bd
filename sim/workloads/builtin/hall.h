#pragma once

#include "sim/workloads/model.h"

namespace rastersim {

// The built-in scene: an arcade around a knot, seen from inside. Its triangles run from under a
// pixel to a large part of the frame, and its floor, walls and nearest bays cross the near plane.
Model builtin_hall();

}  // namespace rastersim
