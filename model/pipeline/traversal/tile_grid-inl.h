// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_TILE_GRID_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_TILE_GRID_INL_H
#undef RASTERSIM_TILE_GRID_INL_H
#else
#define RASTERSIM_TILE_GRID_INL_H
#endif

#include "model/pipeline/edge_ramps-inl.h"
#include "model/pipeline/traversal/pixel_edges.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The order in which a grid's tiles are visited.
struct GridOrder {
  constexpr explicit GridOrder(TileOrder order) {
    for (int place = 0; place < kBlockLanes; ++place) {
      columns[place] = order == TileOrder::kMorton ? lane_x(place) : place % 4;
      rows[place] = order == TileOrder::kMorton ? lane_y(place) : place / 4;
      for (int side = 0; side <= 4; ++side) {
        left_of[side] |= unsigned{columns[place] < side} << place;
        above[side] |= unsigned{rows[place] < side} << place;
      }
    }
  }

  alignas(64) std::array<Pixel, kBlockLanes> columns{};
  std::array<Pixel, kBlockLanes> rows{};
  std::array<unsigned, 5> left_of{};
  std::array<unsigned, 5> above{};
};

// Some of 4x4 tiles, which the host tests at once. A mask has a bit for each place in the order.
struct TileGrid {
  HWY_INLINE Box tile(int place) const {
    const Pixel left = x + (order->columns[place] << shift);
    const Pixel top = y + (order->rows[place] << shift);
    return {left, top, left + (1 << shift), top + (1 << shift)};
  }

  HWY_INLINE int take_rejected_before(int place) {
    const unsigned before = rejected & ((1U << place) - 1);
    rejected ^= before;
    return count_lanes(before);
  }

  const GridOrder* order;
  Pixel x;
  Pixel y;
  int shift;  // A tile's side is 2^shift.
  unsigned tiles;
  unsigned rejected = 0;
  unsigned partial = 0;
};

// The tiles of one size that overlap a box, in their order, a grid at a time.
class Siblings {
 public:
  HWY_INLINE Siblings(const Box& box, Pixel size, bool morton)
      : shift_(std::countr_zero(static_cast<unsigned>(size))),
        all_{box.x0 >> shift_, box.y0 >> shift_, ((box.x1 - 1) >> shift_) + 1, ((box.y1 - 1) >> shift_) + 1},
        x_(morton ? align_down(all_.x0, 4) : all_.x0),
        y_(morton ? align_down(all_.y0, 4) : all_.y0),
        rows_(morton || all_.width() <= 4 ? 4 : 1),
        morton_(morton) {}

  HWY_INLINE TileGrid grid() const {
    static constexpr GridOrder kRowMajor(TileOrder::kRowMajor);
    static constexpr GridOrder kMorton(TileOrder::kMorton);
    const GridOrder& order = morton_ ? kMorton : kRowMajor;
    unsigned tiles = order.left_of[std::min(all_.x1 - x_, 4)] & order.above[std::min(all_.y1 - y_, rows_)];
    if (HWY_UNLIKELY(morton_))
      tiles &= ~order.left_of[std::max(all_.x0 - x_, 0)] & ~order.above[std::max(all_.y0 - y_, 0)];
    return {&order, x_ << shift_, y_ << shift_, shift_, tiles};
  }

  // The box's last tile comes last in either order.
  HWY_INLINE bool next_grid() {
    if (HWY_LIKELY((x_ + 4 >= all_.x1) & (y_ + rows_ >= all_.y1))) return false;
    if (morton_) {
      do {  // Counts with the bits of x and y interleaved.
        for (Pixel bit = 4; ((x_ ^= bit) & bit) == 0 && ((y_ ^= bit) & bit) == 0;) bit *= 2;
      } while (intersect(all_, {x_, y_, x_ + 4, y_ + 4}).empty());
    } else if ((x_ += 4) >= all_.x1) {
      x_ = all_.x0;
      y_ += rows_;
    }
    return true;
  }

 private:
  int shift_;
  Box all_;  // These count tiles.
  Pixel x_;
  Pixel y_;
  Pixel rows_;  // Of a grid, that follow each other in the order.
  bool morton_;
};

// PixelEdges::test for each tile of a grid.
class GridTester {
 public:
  explicit GridTester(const FrameFormat& format) : subpixel_bits_(format.subpixel_bits) {}

  HWY_INLINE void aim_at(const Triangle& triangle) { triangle_ = &triangle; }

  HWY_INLINE void test(const PixelEdges& edges, TileGrid& grid) const {
    const auto& [e0, e1, e2] = triangle_->edges;
    const EdgeValues corner = edges.at(grid.x, grid.y);
    const std::array first = narrowed({corner[0] + e0.bias, corner[1] + e1.bias, corner[2] + e2.bias},
                                      subpixel_bits_ + grid.shift);
    unsigned outside = 0;
    for (int lane = 0; lane < kBlockLanes; lane += kVectorLanes) {
      const IntVector columns = hn::Load(Ints{}, &grid.order->columns[lane]);
      const IntVector rows = hn::Load(Ints{}, &grid.order->rows[lane]);
      IntVector best = splat(0);  // Only the signs matter.
      IntVector worst = splat(0);
#pragma GCC unroll 3
      for (int i = 0; i < 3; ++i) {
        const IntVector a = splat(triangle_->edges[i].a);
        const IntVector b = splat(triangle_->edges[i].b);
        const IntVector top_left = splat(first[i]) + (a * columns + b * rows);
        best = best | (top_left + (hn::Max(a, splat(0)) + hn::Max(b, splat(0))));
        worst = worst | (top_left + (hn::Min(a, splat(0)) + hn::Min(b, splat(0))));
      }
      outside |= to_bits(best < splat(0)) << lane;
      grid.partial |= to_bits(worst < splat(0)) << lane;
    }
    grid.rejected = grid.tiles & outside;
    grid.tiles &= ~outside;
  }

 private:
  int subpixel_bits_;
  const Triangle* triangle_ = nullptr;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
