#pragma once

#include "sim/workloads/model.h"
#include "sim/workloads/readers/line_reader.h"

namespace rastersim {

// Wavefront OBJ: a part for each object and material. Material files are not read.
Model read_obj(LineReader& lines, std::vector<std::string>& notes);

}  // namespace rastersim
