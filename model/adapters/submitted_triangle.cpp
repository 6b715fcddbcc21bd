#include "model/adapters/submitted_triangle.h"

#include <bit>
#include <systemc>

namespace rastersim {

// Positions compare by their bits, so that a signal tells -0 from 0, and a NaN equals itself.
bool SubmittedTriangle::operator==(const SubmittedTriangle& other) const {
  using Bits = std::array<std::uint32_t, 12>;
  return std::bit_cast<Bits>(positions) == std::bit_cast<Bits>(other.positions) &&
         space == other.space && state == other.state && clear_depth == other.clear_depth &&
         ends == other.ends;
}

std::ostream& operator<<(std::ostream& out, const SubmittedTriangle& triangle) {
  for (const auto& [x, y, z, w] : triangle.positions) {
    out << '(' << x << ' ' << y << ' ' << z << ' ' << w << ')';
  }
  return out;
}

void sc_trace(sc_core::sc_trace_file* file, const SubmittedTriangle& triangle,
              const std::string& name) {
  for (int i = 0; i < 3; ++i) {
    const std::string vertex = name + ".v" + std::to_string(i);
    sc_trace(file, triangle.positions[i].x, vertex + ".x");
    sc_trace(file, triangle.positions[i].y, vertex + ".y");
    sc_trace(file, triangle.positions[i].z, vertex + ".z");
    sc_trace(file, triangle.positions[i].w, vertex + ".w");
  }
  sc_trace(file, reinterpret_cast<const unsigned char&>(triangle.ends), name + ".ends", 2);
}

std::vector<SubmittedTriangle> submitted_triangles(const Frame& frame) {
  std::vector<SubmittedTriangle> all;
  all.reserve(frame.triangle_count());
  const auto end = [&](Ends what) {
    if (!all.empty()) all.back().ends = std::max(all.back().ends, what);
  };
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      const Geometry& geometry = *draw.geometry;
      for (const VertexIndices& triangle : geometry.triangles) {
        all.push_back({geometry.corners(triangle), geometry.space, draw.state, pass.clear_depth});
      }
      end(Ends::kDraw);
    }
    end(Ends::kPass);
  }
  end(Ends::kFrame);
  return all;
}

}  // namespace rastersim
