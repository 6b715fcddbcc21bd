#pragma once

#include <string>

namespace rastersim::egl {

// Gives this thread an OpenGL 4.5 context, with no surface, for the rest of the process. Call it
// after any fork. The device is the first whose name holds $RASTERSIM_EGL_DEVICE, or else llvmpipe,
// which then does all of its work in this thread. Returns the device's name and driver version.
const std::string& open_device();

}  // namespace rastersim::egl
