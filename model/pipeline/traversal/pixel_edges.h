#pragma once

#include "model/pipeline/items.h"

namespace rastersim {

enum class Overlap : std::uint8_t { kOutside, kPartial, kInside };

// A region's edge functions, over whole pixels.
class PixelEdges {
 public:
  [[gnu::always_inline]] void aim_at(const Region& region, StampSize footprint, int subpixel_bits) {
    subpixel_bits_ = subpixel_bits;
    const EdgeValue x = align_down(region.box.x0, footprint.width) << subpixel_bits;
    const EdgeValue y = align_down(region.box.y0, footprint.height) << subpixel_bits;
    for (int i = 0; i < 3; ++i) {
      const auto [a, b, bias] = region.triangle->edges[i];
      lines_[i] = {a, b, region.origin[i] + bias - a * x - b * y, std::abs(a) + std::abs(b)};
    }
    triangle_ = region.triangle;
  }

  // At the top-left corner of a pixel.
  EdgeValues at(Pixel x, Pixel y) const {
    EdgeValues values = biased_at(x << subpixel_bits_, y << subpixel_bits_);
    for (int i = 0; i < 3; ++i) values[i] -= triangle_->edges[i].bias;
    return values;
  }

  // With the fill rule's bias, at a point in subpixels.
  [[gnu::always_inline]] EdgeValues biased_at(EdgeValue x, EdgeValue y) const {
    const auto one = [&](const Line& line) { return line.c + line.a * x + line.b * y; };
    return {one(lines_[0]), one(lines_[1]), one(lines_[2])};
  }

  // Tests the square of side `size` whose first pixel is (x, y), each edge at its best and worst
  // corner.
  [[gnu::always_inline]] Overlap test(Pixel x, Pixel y, Pixel size) const {
    const EdgeValue half = EdgeValue{size} << (subpixel_bits_ - 1);
    const EdgeValues centre = biased_at((EdgeValue{x} << subpixel_bits_) + half,
                                        (EdgeValue{y} << subpixel_bits_) + half);
    EdgeValue best = 0;  // Only the signs matter.
    EdgeValue worst = 0;
    for (int i = 0; i < 3; ++i) {
      best |= centre[i] + lines_[i].reach * half;
      worst |= centre[i] - lines_[i].reach * half;
    }
    if (best < 0) return Overlap::kOutside;
    return worst < 0 ? Overlap::kPartial : Overlap::kInside;
  }

  const Triangle& triangle() const { return *triangle_; }

 private:
  struct Line {
    EdgeValue a;
    EdgeValue b;
    EdgeValue c;
    EdgeValue reach;  // |a| + |b|
  };

  std::array<Line, 3> lines_;
  const Triangle* triangle_;
  int subpixel_bits_;
};

}  // namespace rastersim
