#pragma once

#include <array>

#include "model/core/clipper.h"
#include "model/pipeline/items.h"

namespace rastersim {

// One for each vertex of a triangle. They sum to 1.
using Weights = std::array<double, 3>;

// Turns the edge unit's values, for one piece of a clipped triangle, into vertex weights.
class Interpolator {
 public:
  // `swapped` is setup's: the piece's last two corners changed places.
  Interpolator(const TrianglePositions& input, const Polygon& polygon, int piece, bool swapped,
               Interpolation mode);

  // Of the piece's corners in the clipper's order, linear on the screen.
  Weights barycentrics(const EdgeValues& edges) const;

  // Of the input triangle's vertices, perspective-correct or affine. Outside the triangle they are
  // extrapolated, and beyond its horizon they may be infinite.
  Weights weights(const EdgeValues& edges) const {
    Weights sums{};
    for (int edge = 0; edge < 3; ++edge) {
      for (int i = 0; i < 3; ++i) sums[i] += static_cast<double>(edges[edge]) * shares_[edge][i];
    }
    const double scale = 1 / (sums[0] + sums[1] + sums[2]);
    return {sums[0] * scale, sums[1] * scale, sums[2] * scale};
  }

 private:
  std::array<int, 3> corner_of_edge_;
  std::array<Weights, 3> shares_{};  // What a unit of each edge value adds to each vertex.
};

// An attribute of a triangle's vertices, weighed.
template <std::size_t N>
std::array<double, N> interpolate(const std::vector<std::array<float, N>>& attribute,
                                  const VertexIndices& vertices, const Weights& weights) {
  std::array<double, N> sum{};
  for (int i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < N; ++k) sum[k] += weights[i] * attribute[vertices[i]][k];
  }
  return sum;
}

// Where in a pixel its attributes are taken: the centre, or with `centroid` the lowest covered
// sample of a partly covered pixel. `covered` has a bit for each sample index.
SamplePosition shading_position(const FrameFormat& format, bool centroid, unsigned covered);

}  // namespace rastersim
