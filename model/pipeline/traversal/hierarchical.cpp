#include "model/pipeline/traversal/built_in.h"

namespace rastersim {
namespace {

struct Corner {
  Pixel x;
  Pixel y;
};

// The tile after `at` among those of side `size` that overlap `box`. After the last, y >= box.y1.
Corner next_in_rows(Corner at, Pixel size, const Box& box) {
  const int wraps = at.x + size >= box.x1 ? -1 : 0;
  return {at.x + size + ((align_down(box.x0, size) - at.x - size) & wraps), at.y + (size & wraps)};
}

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
    const bool in_one_tile = ((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))) < leaf_;
    if (in_one_tile && settings_.short_path) {
      if (!visit</*kLeaf=*/true>(walk, box, {align_down(box.x0, leaf_), align_down(box.y0, leaf_)},
                                 &leaf_, false))
        walk.step();
    } else {
      visit_level(walk, box, settings_.tiles.data(), false);
    }
  }

 private:
  void visit_level(Walk& walk, const Box& box, const Pixel* size, bool inside) const {
    if (*size == leaf_) return visit_siblings</*kLeaf=*/true>(walk, box, size, inside);
    visit_siblings</*kLeaf=*/false>(walk, box, size, inside);
  }

  // `box` is the region's part of their parent. A step tests up to tests_per_cycle siblings, and
  // ends at the first that it cannot reject.
  template <bool kLeaf>
  [[gnu::noinline]] void visit_siblings(Walk& walk, const Box& box, const Pixel* size,
                                        bool inside) const {
    const bool morton = settings_.order == TileOrder::kMorton && size != settings_.tiles.data();
    int rejected = 0;
    Corner at{align_down(box.x0, *size), align_down(box.y0, *size)};
    do {
      if (visit<kLeaf>(walk, box, at, size, inside)) {
        rejected = 0;
      } else if (++rejected == settings_.tests_per_cycle) {
        walk.step();
        rejected = 0;
      }
      at = morton ? next_in_morton_order(at, *size, box) : next_in_rows(at, *size, box);
    } while (at.y < box.y1);
    if (rejected > 0) walk.step();
  }

  // Returns false, having taken no step, if it rejects the tile.
  template <bool kLeaf>
  [[gnu::always_inline]] bool visit(Walk& walk, const Box& box, Corner at, const Pixel* size,
                                    bool inside) const {
    if (!inside) {
      ++walk.counts().tiles_tested;
      const Overlap overlap = walk.edges().test(at.x, at.y, *size);
      if (overlap == Overlap::kOutside) {
        ++walk.counts().tiles_rejected;
        return false;
      }
      inside = overlap == Overlap::kInside;
    }
    const Box part = intersect(box, {at.x, at.y, at.x + *size, at.y + *size});
    if constexpr (kLeaf) {
      walk.emit(part, inside);
    } else {
      walk.step();
      visit_level(walk, part, size + 1, inside);
    }
    return true;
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
