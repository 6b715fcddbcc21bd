#include "model/pipeline/traversal/built_in.h"
#include "model/pipeline/traversal/corner_test.h"

namespace rastersim {
namespace {

class Hierarchical final : public Traversal {
 public:
  Hierarchical(const FrameFormat& format, const Machine& machine)
      : settings_(machine.walker),
        leaf_(machine.leaf_tile()),
        footprint_(machine.footprint()),
        subpixel_bits_(format.subpixel_bits) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    const bool in_one_tile = ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) < leaf_;
    const CornerTest test(walk.region(), footprint_, subpixel_bits_);
    const Pixel* level =
        settings_.short_path && in_one_tile ? &settings_.tiles.back() : settings_.tiles.data();
    Siblings tiles{walk, test, box, level, false};
    visit_rows(tiles);
    finish(tiles);
  }

 private:
  // The tiles of one level that overlap `box`, which is the region's part of their parent.
  struct Siblings {
    Walk& walk;
    const CornerTest& test;
    Box box;
    const Pixel* size;
    bool inside;
    int rejected = 0;  // By the step under way.
  };

  void visit_rows(Siblings& tiles) {
    const Pixel size = *tiles.size;
    for (Pixel y = align_down(tiles.box.y0, size); y < tiles.box.y1; y += size) {
      for (Pixel x = align_down(tiles.box.x0, size); x < tiles.box.x1; x += size)
        visit(tiles, x, y);
    }
  }

  void visit_morton(Siblings& tiles, Pixel x, Pixel y, Pixel side) {
    if (intersect(tiles.box, {x, y, x + side, y + side}).empty()) return;
    if (side == *tiles.size) return visit(tiles, x, y);
    const Pixel half = side / 2;
    for (int i = 0; i < 4; ++i) visit_morton(tiles, x + i % 2 * half, y + i / 2 * half, half);
  }

  // A step tests up to tests_per_cycle siblings, and ends at the first that it cannot reject.
  [[gnu::always_inline]] void visit(Siblings& tiles, Pixel x, Pixel y) {
    Walk& walk = tiles.walk;
    const Pixel size = *tiles.size;
    const Overlap overlap = tiles.inside ? Overlap::kInside : tiles.test(x, y, size);
    walk.counts().tiles_tested += tiles.inside ? 0 : 1;
    if (overlap == Overlap::kOutside) {
      ++walk.counts().tiles_rejected;
      if (++tiles.rejected == settings_.tests_per_cycle) finish(tiles);
      return;
    }
    tiles.rejected = 0;
    const Box box = intersect(tiles.box, {x, y, x + size, y + size});
    if (size == leaf_) return walk.emit(box, overlap == Overlap::kInside);

    walk.step();
    Siblings children{walk, tiles.test, box, tiles.size + 1, overlap == Overlap::kInside};
    if (settings_.order == TileOrder::kMorton) {
      visit_morton(children, x, y, size);
    } else {
      visit_rows(children);
    }
    finish(children);
  }

  static void finish(Siblings& tiles) {
    if (std::exchange(tiles.rejected, 0) > 0) tiles.walk.step();
  }

  Machine::Walker settings_;
  Pixel leaf_;
  StampSize footprint_;
  int subpixel_bits_;
};

}  // namespace

std::unique_ptr<Traversal> make_hierarchical(const FrameFormat& format, const Machine& machine) {
  return std::make_unique<Hierarchical>(format, machine);
}

}  // namespace rastersim
