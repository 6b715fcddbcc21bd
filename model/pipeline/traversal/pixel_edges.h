#pragma once

#include "model/pipeline/items.h"

namespace rastersim {

enum class Overlap : std::uint8_t { kOutside, kPartial, kInside };

// A region's edge functions, over whole pixels.
class PixelEdges {
 public:
  void aim_at(const Region& region, StampSize footprint, int subpixel_bits) {
    const Pixel x = align_down(region.box.x0, footprint.width);
    const Pixel y = align_down(region.box.y0, footprint.height);
    const EdgeValue pixel = 1 << subpixel_bits;
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = region.triangle->edges[i];
      const EdgeValue a = edge.a * pixel;
      const EdgeValue b = edge.b * pixel;
      lines_[i] = {a, b, region.origin[i] - a * x - b * y, edge.bias};
    }
  }

  // At the top-left corner of a pixel.
  [[gnu::always_inline]] EdgeValues at(Pixel x, Pixel y) const {
    const auto one = [&](const Line& line) { return line.c + line.a * x + line.b * y; };
    return {one(lines_[0]), one(lines_[1]), one(lines_[2])};
  }

  // Tests the square of side `size` whose first pixel is (x, y), each edge at its best and worst
  // corner.
  [[gnu::always_inline]] Overlap test(Pixel x, Pixel y, Pixel size) const {
    const EdgeValue half = size / 2;
    const EdgeValues centre = at(x + size / 2, y + size / 2);
    EdgeValue best = 0;  // Only the signs matter.
    EdgeValue worst = 0;
    for (int i = 0; i < 3; ++i) {
      const EdgeValue reach = (std::abs(lines_[i].a) + std::abs(lines_[i].b)) * half;
      best |= centre[i] + lines_[i].bias + reach;
      worst |= centre[i] + lines_[i].bias - reach;
    }
    if (best < 0) return Overlap::kOutside;
    return worst < 0 ? Overlap::kPartial : Overlap::kInside;
  }

 private:
  struct Line {
    EdgeValue a;
    EdgeValue b;
    EdgeValue c;
    EdgeValue bias;
  };

  std::array<Line, 3> lines_;
};

}  // namespace rastersim
