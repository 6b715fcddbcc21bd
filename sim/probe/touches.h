#pragma once

#include <vector>

#include "model/golden/triangle.h"
#include "sim/check/triangle_index.h"
#include "sim/pictures/interpolator.h"

namespace rastersim {

// A piece of a triangle that has a sample of the pixel inside it or exactly on its outline.
struct Touch {
  TriangleId id;
  int draw;
  int piece;
  int piece_count;
  golden::Triangle triangle;
  Interpolator interpolator;
};

// In submission order. Pieces that are culled for their facing or scissored there are among them.
std::vector<Touch> find_touches(const TriangleIndex& index, const FrameFormat& format, Pixel x,
                                Pixel y);

}  // namespace rastersim
