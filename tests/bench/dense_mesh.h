#pragma once

#include "model/core/frame.h"
#include "sim/settings/settings.h"

namespace rastersim::bench {

// A rippled torus of 524,288 indexed triangles of a few pixels each, turned as `view` says.
Frame dense_mesh(const Settings& settings, int view);

}  // namespace rastersim::bench
