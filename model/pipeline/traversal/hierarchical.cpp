#include "model/pipeline/traversal/built_in.h"

namespace rastersim {
namespace {

// The tiles of one level that overlap `box`, which is the region's part of their parent.
struct Siblings {
  Siblings() = default;
  Siblings(const Box& part, Pixel side, bool parent_inside)
      : box(part),
        size(side),
        x(align_down(part.x0, side)),
        y(align_down(part.y0, side)),
        inside(parent_inside) {}

  // Each moves to the next tile, and returns false after the last.
  bool next_in_rows() {
    const bool wraps = x + size >= box.x1;
    x = wraps ? align_down(box.x0, size) : x + size;
    y += wraps ? size : 0;
    return y < box.y1;
  }

  // Counts with the bits of x and y interleaved. The box's last tile comes last in this order too.
  [[gnu::noinline]] bool next_in_morton_order() {
    if (x + size >= box.x1 && y + size >= box.y1) return false;
    do {
      for (Pixel bit = size; ((x ^= bit) & bit) == 0 && ((y ^= bit) & bit) == 0;) bit *= 2;
    } while (intersect(box, {x, y, x + size, y + size}).empty());
    return true;
  }

  Box box;
  Pixel size;
  Pixel x;
  Pixel y;
  bool inside;
};

class Hierarchical final : public Traversal {
 public:
  explicit Hierarchical(const Machine& machine)
      : settings_(machine.walker), leaf_(machine.leaf_tile()) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    const bool in_one_tile = ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) < leaf_;
    std::array<Siblings, 3> levels;
    Siblings* tiles = levels.data();
    *tiles = {box, settings_.short_path && in_one_tile ? leaf_ : settings_.tiles[0], false};

    // A step tests up to tests_per_cycle siblings, and ends at the first that it cannot reject.
    int rejected = 0;
    for (;;) {
      const auto [part, size, x, y, inside] = *tiles;
      const Overlap overlap = inside ? Overlap::kInside : walk.edges().test(x, y, size);
      walk.counts().tiles_tested += inside ? 0 : 1;
      if (overlap == Overlap::kOutside) {
        ++walk.counts().tiles_rejected;
        if (++rejected == settings_.tests_per_cycle) {
          walk.step();
          rejected = 0;
        }
      } else {
        rejected = 0;
        const Box tile = intersect(part, {x, y, x + size, y + size});
        if (size != leaf_) {
          walk.step();
          ++tiles;
          *tiles = {tile, settings_.tiles[tiles - levels.data()], overlap == Overlap::kInside};
          continue;
        }
        walk.emit(tile, overlap == Overlap::kInside);
      }
      while (!(settings_.order == TileOrder::kMorton && tiles != levels.data()
                   ? tiles->next_in_morton_order()
                   : tiles->next_in_rows())) {
        if (std::exchange(rejected, 0) > 0) walk.step();
        if (tiles == levels.data()) return;
        --tiles;
      }
    }
  }

 private:
  Machine::Walker settings_;
  Pixel leaf_;
};

}  // namespace

std::unique_ptr<Traversal> make_hierarchical(const FrameFormat& /*unused*/,
                                             const Machine& machine) {
  return std::make_unique<Hierarchical>(machine);
}

}  // namespace rastersim
