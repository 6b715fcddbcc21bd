#pragma once

#include "model/pipeline/items.h"

namespace rastersim {

enum class Overlap : std::uint8_t { kOutside, kPartial, kInside };

// Tests squares of one size, each edge at its best and worst corner.
class SquareTest {
 public:
  // The square whose first pixel is (x, y).
  [[gnu::always_inline]] Overlap operator()(Pixel x, Pixel y) const {
    EdgeValue best = 0;  // Only the signs matter.
    EdgeValue worst = 0;
    for (const Line& line : lines_) {
      const EdgeValue value = line.best + line.b * y + line.a * x;
      best |= value;
      worst |= value - line.spread;
    }
    if (best < 0) return Overlap::kOutside;
    return worst < 0 ? Overlap::kPartial : Overlap::kInside;
  }

 private:
  friend class PixelEdges;

  struct Line {
    EdgeValue a;  // Per pixel.
    EdgeValue b;
    EdgeValue best;  // For the square at the frame's corner.
    EdgeValue spread;
  };

  std::array<Line, 3> lines_;
};

// A region's edge functions, over whole pixels.
class PixelEdges {
 public:
  [[gnu::always_inline]] void aim_at(const Region& region, StampSize footprint, int subpixel_bits) {
    subpixel_bits_ = subpixel_bits;
    const EdgeValue x = align_down(region.box.x0, footprint.width) << subpixel_bits;
    const EdgeValue y = align_down(region.box.y0, footprint.height) << subpixel_bits;
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = region.triangle->edges[i];
      const EdgeValue a = edge.a;
      const EdgeValue b = edge.b;
      const EdgeValue rise = std::max(a, EdgeValue{0}) + std::max(b, EdgeValue{0});
      lines_[i] = {a, b, region.origin[i] + edge.bias - a * x - b * y, rise, 2 * rise - a - b};
    }
    triangle_ = region.triangle;
  }

  // At the top-left corner of a pixel.
  EdgeValues at(Pixel x, Pixel y) const {
    const auto [e0, e1, e2] = biased_at(x << subpixel_bits_, y << subpixel_bits_);
    const std::array<Edge, 3>& edges = triangle_->edges;
    return {e0 - edges[0].bias, e1 - edges[1].bias, e2 - edges[2].bias};
  }

  // With the fill rule's bias, at a point in subpixels.
  [[gnu::always_inline]] EdgeValues biased_at(EdgeValue x, EdgeValue y) const {
    const auto one = [&](const Line& line) { return line.c + line.a * x + line.b * y; };
    return {one(lines_[0]), one(lines_[1]), one(lines_[2])};
  }

  [[gnu::always_inline]] SquareTest squares_of(Pixel size) const {
    const EdgeValue pixel = EdgeValue{1} << subpixel_bits_;
    const EdgeValue side = size * pixel;
    SquareTest test;
    for (int i = 0; i < 3; ++i) {
      const Line& line = lines_[i];
      test.lines_[i] = {line.a * pixel, line.b * pixel, line.c + line.rise * side,
                        line.reach * side};
    }
    return test;
  }

  // Tests the square of side `size` whose first pixel is (x, y).
  Overlap test(Pixel x, Pixel y, Pixel size) const { return squares_of(size)(x, y); }

  const Triangle& triangle() const { return *triangle_; }

 private:
  struct Line {
    EdgeValue a;
    EdgeValue b;
    EdgeValue c;
    EdgeValue rise;   // From a unit square's first corner to its best,
    EdgeValue reach;  // and from its worst to its best.
  };

  std::array<Line, 3> lines_;
  const Triangle* triangle_;
  int subpixel_bits_;
};

}  // namespace rastersim
