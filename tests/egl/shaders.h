#pragma once

#include "tests/egl/objects.h"
#include "tests/egl/renderer.h"

namespace rastersim::egl {

// Attribute 0 is the position, and 1 the colour or UV. Uniform 0 is the draw's colour, or its first
// triangle's number. Output::kFragments counts in storage buffer 0, and lists what fits in
// buffer 1.
GLuint draw_program(const DrawState& state, Output output);

// A work group for each sample copies texture 0 into storage buffer 0, as four floats.
GLuint read_back_program(bool multisampled);

}  // namespace rastersim::egl
