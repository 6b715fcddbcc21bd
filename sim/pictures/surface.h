#pragma once

#include <array>

#include "sim/pictures/interpolator.h"

namespace rastersim {

// The stand-in pixel shader, for one input triangle. The draw must outlive it.
class Surface {
 public:
  Surface(const Draw& draw, const VertexIndices& vertices, const FrameFormat& format);

  // Whether every pixel has the same colour.
  bool uniform() const { return uniform_; }

  // Whether a lane's colour depends on the other lanes of its quad, helpers included.
  bool needs_helpers() const { return draw_->state.shading == Shading::kUvChecker; }

  // `quad` holds the weights of a 2x2 quad's lanes, row by row.
  Color shade(const std::array<Weights, 4>& quad, int lane) const;

  // The mesh's; without any, the weights of the second and third vertex.
  std::array<double, 2> uv(const Weights& weights) const;

 private:
  using Light = std::array<float, 3>;

  Color base_color(const Weights& weights) const;
  float checker(const std::array<Weights, 4>& quad, int lane) const;
  Light light(const Weights& weights) const;

  const Draw* draw_;
  const Geometry* geometry_;
  VertexIndices vertices_;
  bool uniform_;
  std::array<double, 3> face_normal_{};  // Toward the eye.
  Light face_light_{};
};

}  // namespace rastersim
