#pragma once

#include "sim/workloads/model.h"
#include "sim/workloads/readers/line_reader.h"

namespace rastersim {

// Text or binary STL. Its normals are not read: the winding says which side is the front.
Model read_stl(LineReader& lines);

}  // namespace rastersim
