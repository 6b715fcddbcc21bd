#include "sim/pictures/interpolator.h"

#include <bit>

namespace rastersim {

Interpolator::Interpolator(const TrianglePositions& input, const Polygon& polygon, int piece,
                           bool swapped, Interpolation mode)
    : corner_of_edge_{0, swapped ? 2 : 1, swapped ? 1 : 2} {
  for (int edge = 0; edge < 3; ++edge) {
    const ClippedVertex& corner = polygon.corners.at(edge == 0 ? 0 : piece + corner_of_edge_[edge]);
    for (int i = 0; i < 3; ++i) {
      // Times its w, a vertex's share is linear on the screen wherever the clipper has cut.
      const double w = mode == Interpolation::kAffine ? input[i].w : 1.0;
      shares_[edge][i] = corner.weights[i] * w / corner.w;
    }
  }
}

Weights Interpolator::barycentrics(const EdgeValues& edges) const {
  const auto area = static_cast<double>(edges[0] + edges[1] + edges[2]);
  Weights weights{};
  for (int edge = 0; edge < 3; ++edge) {
    weights[corner_of_edge_[edge]] = static_cast<double>(edges[edge]) / area;
  }
  return weights;
}

SamplePosition shading_position(const FrameFormat& format, bool centroid, unsigned covered) {
  if (centroid && covered != 0 && std::popcount(covered) < format.samples) {
    return format.sample_position(std::countr_zero(covered));
  }
  return {format.pixel_size() / 2, format.pixel_size() / 2};
}

}  // namespace rastersim
