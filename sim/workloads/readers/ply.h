#pragma once

#include "sim/workloads/model.h"
#include "sim/workloads/readers/line_reader.h"

namespace rastersim {

// Text or binary PLY, in either byte order.
Model read_ply(LineReader& lines, std::vector<std::string>& notes);

}  // namespace rastersim
