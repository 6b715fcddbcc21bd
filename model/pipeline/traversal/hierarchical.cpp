#include "model/pipeline/traversal/built_in.h"
#include "model/pipeline/traversal/in_one_tile.h"

namespace rastersim {
namespace {

struct Corner {
  Pixel x;
  Pixel y;
};

// Counts with the bits of x and y interleaved. The box's last tile comes last in this order too.
[[gnu::noinline]] Corner next_in_morton_order(Corner at, Pixel size, const Box& box) {
  if (at.x + size >= box.x1 && at.y + size >= box.y1) return {at.x, box.y1};
  do {
    for (Pixel bit = size; ((at.x ^= bit) & bit) == 0 && ((at.y ^= bit) & bit) == 0;) bit *= 2;
  } while (intersect(box, {at.x, at.y, at.x + size, at.y + size}).empty());
  return at;
}

class Hierarchical final : public Traversal {
 public:
  explicit Hierarchical(const Machine& machine)
      : settings_(machine.walker), leaf_(machine.leaf_tile()) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    const bool skips_levels = in_one_tile(box, leaf_) && settings_.short_path;
    visit_level(walk, box, skips_levels ? &leaf_ : settings_.tiles.data(), false);
  }

 private:
  void visit_level(Walk& walk, const Box& box, const Pixel* level, bool inside) const {
    if (*level != leaf_) return visit_siblings</*kLeaf=*/false>(walk, box, level, inside);
    visit_siblings</*kLeaf=*/true>(walk, box, level, inside);
  }

  // `parent` is the region's part of their parent. A step tests up to tests_per_cycle siblings, and
  // ends at the first that it cannot reject.
  template <bool kLeaf>
  [[gnu::noinline, gnu::flatten]] void visit_siblings(Walk& walk, const Box& parent,
                                                      const Pixel* level, bool inside) const {
    const Box box = parent;
    const Pixel size = *level;
    const SquareTest test = walk.edges().squares_of(size);
    Funnel& counts = walk.counts();
    int rejected = 0;  // In this step.
    const auto visit = [&](Pixel x, Pixel y) {
      const Overlap overlap = inside ? Overlap::kInside : test(x, y);
      counts.tiles_tested += inside ? 0 : 1;
      if (overlap == Overlap::kOutside) {
        ++counts.tiles_rejected;
        if (++rejected < settings_.tests_per_cycle) return;
        walk.step();
      } else if (const Box part = intersect(box, {x, y, x + size, y + size}); kLeaf) {
        walk.emit(part, overlap == Overlap::kInside);
      } else {
        walk.step();
        visit_level(walk, part, level + 1, overlap == Overlap::kInside);
      }
      rejected = 0;
    };

    Corner at{align_down(box.x0, size), align_down(box.y0, size)};
    if (settings_.order == TileOrder::kMorton && level != settings_.tiles.data()) [[unlikely]] {
      for (; at.y < box.y1; at = next_in_morton_order(at, size, parent)) visit(at.x, at.y);
    } else {
      do {
        Pixel x = at.x;
        do visit(x, at.y);
        while ((x += size) < box.x1);
      } while ((at.y += size) < box.y1);
    }
    if (rejected > 0) walk.step();
  }

  Machine::Walker settings_;
  Pixel leaf_;
};

}  // namespace

std::unique_ptr<Traversal> make_hierarchical(const FrameFormat& /*unused*/,
                                             const Machine& machine) {
  return std::make_unique<Hierarchical>(machine);
}

}  // namespace rastersim
