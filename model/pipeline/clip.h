#pragma once

#include "model/pipeline/stage.h"

namespace rastersim {

// Drops triangles that are out of view, cuts those that cross a plane, and divides by w.
std::unique_ptr<Filter<InputTriangle, ScreenTriangle>> make_clip(const char* name,
                                                                 const StageContext& context);

}  // namespace rastersim
