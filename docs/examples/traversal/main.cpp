// The whole of `rastersim`, with one more value of walker.traversal.
#include "model/pipeline/traversal/registry.h"
#include "model/pipeline/traversal/walk.h"
#include "sim/cli/program.h"

using namespace rastersim;

// Walks the bounding box in vertical strips, and each strip row by row. It tests a tile a cycle,
// and leaves a row at the first tile past the triangle.
class Strips final : public Traversal {
 public:
  explicit Strips(const Machine& machine)
      : tile_(machine.leaf_tile()),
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
      const Overlap overlap = walk.edges().test(x, y, tile_);
      if (overlap != Overlap::kOutside) {
        walk.emit(intersect(walk.region().box, {x, y, x + tile_, y + tile_}),
                  overlap == Overlap::kInside);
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

  Pixel tile_;
  Pixel width_;
  Count early_turns_ = 0;
};

int main(int argc, char** argv) {
  add_traversal_policy({
      .name = "strips",
      .make = [](const FrameFormat& /*format*/,
                 const Machine& machine) { return std::make_unique<Strips>(machine); },
      .settings = {{"walker.strip_tiles", 8, 1, 256, "The width of a strip, in tiles."}},
      .statistics = {{"walker.early_turns", "Rows left at the first tile past the triangle."}},
  });
  return run_program(argc, argv);
}
