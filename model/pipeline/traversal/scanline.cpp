#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/traversal/built_in.h"

namespace rastersim {
namespace {

class Scanline final : public Traversal {
 public:
  Scanline(const FrameFormat& format, const Machine& machine)
      : pattern_(format),
        pixel_size_(format.pixel_size()),
        footprint_(machine.footprint()),
        tile_(machine.leaf_tile()) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    for (Pixel y = align_down(box.y0, footprint_.height); y < box.y1; y += footprint_.height) {
      const Box span =
          find_span(walk.region(), intersect(box, {box.x0, y, box.x1, y + footprint_.height}));
      ++walk.counts().tiles_tested;
      if (span.empty()) {
        ++walk.counts().tiles_rejected;
        walk.step();
        continue;
      }
      for (Pixel x = align_down(span.x0, tile_); x < span.x1; x += tile_) {
        walk.emit(intersect(span, {x, span.y0, x + tile_, span.y1}), false);
      }
    }
  }

 private:
  // Narrows a row to the columns in which each edge may have a sample inside it.
  Box find_span(const Region& region, const Box& row) const {
    const Pixel left = align_down(region.box.x0, footprint_.width);
    const Pixel top = align_down(region.box.y0, footprint_.height);
    EdgeValue first = row.x0 - left;
    EdgeValue end = row.x1 - left;
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = region.triangle->edges[i];
      const EdgeValue y = edge.b > 0 ? (row.y1 - 1 - top) * pixel_size_ + pattern_.high.y
                                     : (row.y0 - top) * pixel_size_ + pattern_.low.y;
      const EdgeValue x = edge.a > 0 ? pattern_.high.x : pattern_.low.x;
      const EdgeValue best = region.origin[i] + edge.bias + edge.a * x + edge.b * y;
      const EdgeValue per_pixel = edge.a * pixel_size_;
      if (per_pixel > 0) {
        if (best < 0) first = std::max(first, divide_up(-best, per_pixel));
      } else if (best < 0) {
        return {};
      } else if (per_pixel < 0) {
        end = std::min(end, best / -per_pixel + 1);
      }
    }
    if (first >= end) return {};
    return {left + static_cast<Pixel>(first), row.y0, left + static_cast<Pixel>(end), row.y1};
  }

  SamplePattern pattern_;
  EdgeValue pixel_size_;
  StampSize footprint_;
  Pixel tile_;
};

}  // namespace

std::unique_ptr<Traversal> make_scanline(const FrameFormat& format, const Machine& machine) {
  return std::make_unique<Scanline>(format, machine);
}

}  // namespace rastersim
