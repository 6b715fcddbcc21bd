#include "model/pipeline/traversal/built_in.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/traversal/hierarchical.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/traversal/tile_grid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class Hierarchical final : public Traversal {
 public:
  Hierarchical(const FrameFormat& format, const Machine& machine)
      : settings_(machine.walker), leaf_(machine.leaf_tile()), grids_(format) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    grids_.aim_at(*walk.region().triangle);
    const bool in_one_tile = ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) < leaf_;
    visit_level(walk, box, in_one_tile && settings_.short_path ? &leaf_ : settings_.tiles.data(), false);
  }

 private:
  HWY_INLINE void visit_level(Walk& walk, const Box& box, const Pixel* size, bool inside) const {
    if (*size == leaf_) return visit_siblings</*kLeaf=*/true>(walk, box, size, inside);
    visit_siblings</*kLeaf=*/false>(walk, box, size, inside);
  }

  // `box` is the region's part of their parent. A step tests up to tests_per_cycle siblings, and
  // ends at the first that it cannot reject.
  template <bool kLeaf>
  HWY_NOINLINE HWY_FLATTEN void visit_siblings(Walk& walk, const Box& box, const Pixel* size, bool inside) const {
    const bool morton = settings_.order == TileOrder::kMorton && size != settings_.tiles.data();
    Siblings siblings(box, *size, morton);
    int rejected = 0;  // Since the last that was not.
    do {
      TileGrid grid = siblings.grid();
      if (!inside) {
        grids_.test(walk.edges(), grid);
        walk.counts().tiles_tested += count_lanes(grid.tiles | grid.rejected);
        walk.counts().tiles_rejected += count_lanes(grid.rejected);
      }
      for (; grid.tiles != 0; grid.tiles &= grid.tiles - 1) {
        const int place = std::countr_zero(grid.tiles);
        walk.step(whole_steps(std::exchange(rejected, 0) + grid.take_rejected_before(place)));
        const Box part = intersect(box, grid.tile(place));
        const bool covered = (grid.partial >> place & 1) == 0;
        if constexpr (kLeaf) {
          walk.emit(part, covered);
        } else {
          walk.step();
#ifndef NOPF2
          if (is_large(walk.region().box)) walk.prefetch(part);
#endif
          visit_level(walk, part, size + 1, covered);
        }
      }
      rejected += count_lanes(grid.rejected);
    } while (siblings.next_grid());
    walk.step(whole_steps(rejected + settings_.tests_per_cycle - 1));
  }

  HWY_INLINE int whole_steps(int tests) const {
    return HWY_LIKELY(settings_.tests_per_cycle == 1) ? tests : tests / settings_.tests_per_cycle;
  }

  // Setup has prefetched the whole of a smaller box.
  static bool is_large(const Box& box) { return std::max(box.width(), box.height()) > 25; }

  Machine::Walker settings_;
  Pixel leaf_;
  GridTester grids_;
};

Traversal* new_hierarchical(const FrameFormat& format, const Machine& machine) {
  return new Hierarchical(format, machine);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_hierarchical);

std::unique_ptr<Traversal> make_hierarchical(const FrameFormat& format, const Machine& machine) {
  return std::unique_ptr<Traversal>(HWY_DYNAMIC_DISPATCH(new_hierarchical)(format, machine));
}

}  // namespace rastersim
#endif
