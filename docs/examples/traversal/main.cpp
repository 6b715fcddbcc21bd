// The whole of `rastersim`, with one more value of walker.traversal.
#include "model/pipeline/traversal/registry.h"
#include "model/pipeline/traversal/walk.h"
#include "sim/cli/program.h"

using namespace rastersim;

// Walks the bounding box in vertical strips, and each strip row by row. It tests a tile a cycle,
// and leaves a row at the first tile past the triangle.
class Strips final : public Traversal {
 public:
  Strips(const FrameFormat& format, const Machine& machine)
      : subpixel_bits_(format.subpixel_bits),
        footprint_(machine.footprint()),
        tile_(machine.leaf_tile()),
        width_(tile_ * machine.walker.policy_settings.at("walker.strip_tiles")) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    for (Pixel x = align_down(box.x0, tile_); x < box.x1; x += width_) {
      for (Pixel y = align_down(box.y0, tile_); y < box.y1; y += tile_) {
        walk_row(walk, x, std::min(x + width_, box.x1), y);
      }
    }
  }

  void take_counts(std::map<std::string, Count>& counts) override {
    counts["walker.early_turns"] += std::exchange(early_turns_, 0);
  }

 private:
  void walk_row(Walk& walk, Pixel x, Pixel end, Pixel y) {
    for (bool met = false; x < end; x += tile_) {
      ++walk.counts().tiles_tested;
      const Box tile = intersect(walk.region().box, {x, y, x + tile_, y + tile_});
      if (may_touch(walk.region(), tile)) {
        walk.emit(tile, /*inside=*/false);
        met = true;
        continue;
      }
      ++walk.counts().tiles_rejected;
      walk.step();
      if (met) {
        ++early_turns_;
        return;
      }
    }
  }

  // Tests each edge at the best corner of the tile's stamps.
  bool may_touch(const Region& region, const Box& tile) const {
    const EdgeValues origin = region.origin_of(tile, footprint_, subpixel_bits_);
    const EdgeValue width = (tile.x1 - align_down(tile.x0, footprint_.width)) << subpixel_bits_;
    const EdgeValue height = (tile.y1 - align_down(tile.y0, footprint_.height)) << subpixel_bits_;
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = region.triangle->edges[i];
      if (origin[i] + std::max(edge.a, 0) * width + std::max(edge.b, 0) * height < 0) return false;
    }
    return true;
  }

  int subpixel_bits_;
  StampSize footprint_;
  Pixel tile_;
  Pixel width_;
  Count early_turns_ = 0;
};

int main(int argc, char** argv) {
  add_traversal_policy({
      .name = "strips",
      .make = [](const FrameFormat& format,
                 const Machine& machine) { return std::make_unique<Strips>(format, machine); },
      .settings = {{"walker.strip_tiles", 8, 1, 256, "The width of a strip, in tiles."}},
      .statistics = {{"walker.early_turns", "Rows left at the first tile past the triangle."}},
  });
  return run_program(argc, argv);
}
