#pragma once

#include "model/pipeline/items.h"

namespace rastersim {

enum class Overlap : std::uint8_t { kOutside, kPartial, kInside };

// Tests square tiles against a triangle, each edge at the tile's best and worst corner.
class CornerTest {
 public:
  CornerTest(const Region& region, StampSize footprint, int subpixel_bits)
      : subpixel_bits_(subpixel_bits) {
    const EdgeValue x = align_down(region.box.x0, footprint.width) << subpixel_bits;
    const EdgeValue y = align_down(region.box.y0, footprint.height) << subpixel_bits;
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = region.triangle->edges[i];
      edges_[i] = {edge.a, edge.b, region.origin[i] + edge.bias - edge.a * x - edge.b * y,
                   std::max(edge.a, 0) + std::max(edge.b, 0),
                   std::min(edge.a, 0) + std::min(edge.b, 0)};
    }
  }

  // For the tile of side `size` whose first pixel is (x, y).
  Overlap operator()(Pixel x, Pixel y, Pixel size) const {
    const EdgeValue left = x << subpixel_bits_;
    const EdgeValue top = y << subpixel_bits_;
    const EdgeValue side = size << subpixel_bits_;
    EdgeValue best = 0;  // Only the signs matter.
    EdgeValue worst = 0;
    for (const Line& line : edges_) {
      const EdgeValue corner = line.c + line.a * left + line.b * top;
      best |= corner + line.rise * side;
      worst |= corner + line.fall * side;
    }
    return static_cast<Overlap>(int{best >= 0} + int{worst >= 0});
  }

 private:
  struct Line {
    EdgeValue a;
    EdgeValue b;
    EdgeValue c;  // At the frame's corner, with the bias.
    EdgeValue rise;
    EdgeValue fall;
  };

  std::array<Line, 3> edges_;
  int subpixel_bits_;
};

}  // namespace rastersim
