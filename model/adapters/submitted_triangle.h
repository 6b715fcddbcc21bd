#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "model/core/frame.h"

namespace sc_core {
class sc_trace_file;
}

namespace rastersim {

// What a triangle is the last of. Each implies those before it.
enum class Ends : std::uint8_t { kNothing, kDraw, kPass, kFrame };

// What a platform sends to the rasterizer, through an sc_fifo or an sc_signal.
struct SubmittedTriangle {
  TrianglePositions positions{};
  Space space = Space::kClip;
  DrawState state = {};    // A change here, or in `space`, starts a draw.
  double clear_depth = 1;  // Read from the first triangle of a pass.
  Ends ends = Ends::kNothing;

  bool operator==(const SubmittedTriangle& other) const;
};

std::ostream& operator<<(std::ostream& out, const SubmittedTriangle& triangle);
void sc_trace(sc_core::sc_trace_file* file, const SubmittedTriangle& triangle,
              const std::string& name);

// A frame's triangles in order. Draws and passes that have none are left out.
std::vector<SubmittedTriangle> submitted_triangles(const Frame& frame);

}  // namespace rastersim
