#pragma once

#include <span>

#include "model/core/frame_format.h"
#include "sim/pictures/image.h"

namespace rastersim {

// Sample 0 of each pixel: black where it still holds the clear value, else brighter the nearer it
// is. Greys go by rank among the frame's depths, since perspective crowds them all near one end.
// A clear value below one half is taken to mean reverse-Z.
Image depth_picture(std::span<const DepthCode> depth, const FrameFormat& format,
                    double clear_depth);

}  // namespace rastersim
