#pragma once

#include "sim/workloads/scene.h"

namespace rastersim {

// Frame `index` of the scene. Throws InputError, before taking memory if a limit is passed.
Frame build_frame(const Scene& scene, const Settings& settings, int index);

// What any of its frames holds. Throws InputError if a limit is passed.
Load frame_load(const Scene& scene, const Settings& settings);

}  // namespace rastersim
