#pragma once

#include <memory>
#include <vector>

#include "model/core/frame.h"
#include "sim/workloads/readers/line_reader.h"

namespace rastersim {

// A file's runs of window-space and of clip-space triangles, in order.
using TriangleLists = std::vector<std::shared_ptr<const Geometry>>;

TriangleLists read_tri(LineReader& lines);

}  // namespace rastersim
