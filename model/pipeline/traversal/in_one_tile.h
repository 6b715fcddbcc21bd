#pragma once

#include "model/core/units.h"

namespace rastersim {

// For a box of the frame that is not empty. `size` is a power of two.
inline bool in_one_tile(const Box& box, Pixel size) {
  return ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) < size;
}

}  // namespace rastersim
