#include "model/adapters/live_quads.h"

#include <bit>
#include <systemc>

namespace rastersim {

std::ostream& operator<<(std::ostream& out, const LiveQuads& quads) {
  return out << std::popcount(quad_heads(quads.lanes)) << " quads of triangle " << quads.triangle
             << " at " << quads.x << ',' << quads.y;
}

void sc_trace(sc_core::sc_trace_file* file, const LiveQuads& quads, const std::string& name) {
  sc_trace(file, quads.triangle, name + ".triangle");
  sc_trace(file, quads.piece, name + ".piece");
  sc_trace(file, quads.draw, name + ".draw");
  sc_trace(file, quads.x, name + ".x");
  sc_trace(file, quads.y, name + ".y");
  sc_trace(file, quads.lanes, name + ".lanes", kMaxLanes);
  for (int sample = 0; sample < kMaxSamples; ++sample) {
    sc_trace(file, quads.live[sample], name + ".live" + std::to_string(sample), kMaxLanes);
  }
}

}  // namespace rastersim
