#pragma once

#include "sim/workloads/model.h"

// What a vertex shader would do: all in double, rounded once to float32.
namespace rastersim {

// Every instance of the part, in clip space. A mirrored one has its winding restored.
Geometry project(const Part& part, const Transform& to_view, const glm::dmat4& to_clip);

// Window-space or clip-space geometry, moved within its space.
Geometry transformed(Geometry geometry, const Transform& transform);

}  // namespace rastersim
