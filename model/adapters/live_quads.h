#pragma once

#include <iosfwd>
#include <string>

#include "model/pipeline/items.h"

namespace sc_core {
class sc_trace_file;
}

namespace rastersim {

// What early-Z sends to the shader in one cycle, as a value that an sc_fifo or an sc_signal can
// hold. Lane i is the pixel (x + lane_x(i), y + lane_y(i)).
struct LiveQuads {
  TriangleId triangle = 0;  // Triangles and draws count from 0 in each frame.
  int piece = 0;            // Of the clipper's fan.
  int draw = 0;
  Pixel x = 0;
  Pixel y = 0;
  LaneMask lanes = 0;  // All four lanes of each quad. One with no live sample is a helper.
  SampleMasks live{};  // By sample index.

  bool operator==(const LiveQuads&) const = default;
};

std::ostream& operator<<(std::ostream& out, const LiveQuads& quads);
void sc_trace(sc_core::sc_trace_file* file, const LiveQuads& quads, const std::string& name);

}  // namespace rastersim
