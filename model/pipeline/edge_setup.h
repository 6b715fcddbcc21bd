#pragma once

#include "model/pipeline/items.h"

namespace rastersim {

// Setup's integer half: the cull decision, the edge coefficients and the bounding box. Its
// arithmetic is in edge_setup-inl.h.
struct EdgeSetup {
  EdgeSetup(const FrameFormat& format, const Machine& machine);

  // Counts the reason and returns false if the triangle is culled. Otherwise sets the region, and
  // the triangle's edges, swapped and area.
  bool set_up(const WindowTriangle& vertices, DrawContext& draw, const Box& bounds,
              Triangle& triangle, Region& region) const;

  double pixel;  // In subpixels.
  StampSize footprint;

  // A box starts at the first pixel whose last sample is in it, and ends before the first whose
  // first sample is not.
  SamplePosition last_sample;
  SamplePosition first_sample;
};

}  // namespace rastersim
