#include "tb/verify/stimulus/stimulus.h"

#include <algorithm>

namespace rastersim::verify {

golden::Triangle Probe::triangle(const FrameFormat& format) const {
  WindowTriangle window{};
  for (int i = 0; i < 3; ++i) {
    const double size = format.pixel_size();
    window[i] = {static_cast<double>(vertices[i].x) / size,
                 static_cast<double>(vertices[i].y) / size, 0};
  }
  return {window, {.cull = cull, .front_face = front_face}, format};
}

Box widest_frame(const FrameFormat& format) {
  const Pixel side = std::min(kMaxFrameSide, format.guard_band());
  return {0, 0, side, side};
}

bool is_legal(const Probe& probe, const Reach& reach, const FrameFormat& format) {
  const Box& box = probe.box;
  const auto& [v0, v1, v2] = probe.vertices;
  const auto in_band = [limit = coordinate_limit(format)](golden::Point p) {
    return std::max(std::abs(p.x), std::abs(p.y)) <= limit;
  };
  if (box.empty() && !(reach.culls && box == Box{})) return false;
  if (intersect(box, widest_frame(format)) != box) return false;
  if (std::ranges::count(reach.sample_counts, probe.samples) == 0) return false;
  if (reach.one_tile && ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) >= reach.side) {
    return false;
  }
  return std::ranges::all_of(probe.vertices, in_band) &&
         (reach.culls || golden::edge_function(v0, v1, v2) != 0);
}

}  // namespace rastersim::verify
