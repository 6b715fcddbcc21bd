// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BOUNDS_REPORTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BOUNDS_REPORTER_INL_H
#undef RASTERSIM_BOUNDS_REPORTER_INL_H
#else
#define RASTERSIM_BOUNDS_REPORTER_INL_H
#endif

#include <limits>
#include <utility>

#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/items.h"
#include "model/pipeline/link/feedback.h"
#include "model/pipeline/simd-inl.h"
#include "model/pipeline/tile_work.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The bound that a motion moves away from, over some vectors of depth: the highest, or the lowest.
class Bound {
 public:
  HWY_INLINE explicit Bound(DepthMotion motion) : flip_(motion == DepthMotion::kUp ? ~0 : 0) {}

  HWY_INLINE void add(IntVector codes) { most_ = hn::Max(most_, codes ^ splat(flip_)); }
  HWY_INLINE DepthCode value() const { return hn::GetLane(hn::MaxOfLanes(Ints{}, most_)) ^ flip_; }

 private:
  DepthCode flip_;
  IntVector most_ = splat(std::numeric_limits<DepthCode>::min());
};

// Tells Hi-Z a written tile's new bound, once the depth test moves to another tile or triangle.
class BoundsReporter {
 public:
  BoundsReporter(const FrameFormat& format, const Machine& machine, DepthStore& store,
                 Feedback<BoundsUpdate>& updates)
      : store_(store),
        updates_(updates),
        frame_(format.box()),
        samples_(format.samples),
        tile_(machine.leaf_tile()),
        squares_(tile_ == 8 ? Box{0, 0, align_down(format.width, 8), align_down(format.height, 8)} : Box{}),
        latency_(machine.hiz.update_latency),
        enabled_(machine.hiz.enabled) {}

  // Only the bound that writes move away from is sent: later writes cannot make it wrong.
  HWY_INLINE bool reports(DepthMotion motion) const {
    return enabled_ && (motion == DepthMotion::kDown || motion == DepthMotion::kUp);
  }

  // Whether the tile that holds this box is the whole of a square.
  HWY_INLINE bool is_one_square(const Box& box) const {
    return box.x0 < squares_.x1 && box.y0 < squares_.y1;
  }

  // For any other tile of a batch, which has just been tested.
  HWY_NOINLINE DepthCode bound_in_part(const TileWork& tile, DepthMotion motion) const {
    return tile.passed != 0 && reports(motion) ? bound(tile.box.x0, tile.box.y0, motion) : 0;
  }

  // Depth is about to change where no stamp is being tested.
  HWY_INLINE void settle() {
    if (std::exchange(unsettled_, false)) bound_ = bound(x_, y_, motion_);
  }

  HWY_INLINE void before_test(const Stamp& stamp) {
    if (key(store_.bounds.tile_of(stamp.x, stamp.y), stamp.triangle->tag.id) != key_) settle();
  }

  // The stamp was tested in `cycle`.
  HWY_INLINE void after_test(const Stamp& stamp, bool wrote, Cycle cycle) {
    const TriangleTag& tag = stamp.triangle->tag;
    move_to(key(store_.bounds.tile_of(stamp.x, stamp.y), tag.id), cycle);
    if (!wrote || !reports(tag.draw->motion)) return;
    motion_ = tag.draw->motion;
    unsettled_ = true;
    x_ = stamp.x;
    y_ = stamp.y;
  }

  // The first group of a batch's tile was tested in `cycle`.
  HWY_INLINE void after_test(const TileWork& tile, DepthMotion motion, Cycle cycle) {
    if (!enabled_) return;
    move_to(key(tile.index, tile.triangle->tag.id), cycle);
    if (tile.passed == 0) return;
    motion_ = motion;
    bound_ = tile.bound;
  }

  // No more tests are under way from `cycle`.
  HWY_INLINE void finish(Cycle cycle) {
    settle();
    move_to(key(0, kNoTriangle), cycle);
  }

 private:
  static std::uint64_t key(int tile, TriangleId triangle) {
    return std::uint64_t{triangle} << 32 | static_cast<std::uint32_t>(tile);
  }

  HWY_INLINE void move_to(std::uint64_t key, Cycle cycle) {
    if (key == key_) return;
    const auto tile = static_cast<int>(static_cast<std::uint32_t>(std::exchange(key_, key)));
    const DepthMotion motion = std::exchange(motion_, DepthMotion::kNone);
    if (motion == DepthMotion::kDown) {
      updates_.post(cycle + latency_, {tile, {0, bound_}});
    } else if (HWY_UNLIKELY(motion == DepthMotion::kUp)) {
      updates_.post(cycle + latency_, {tile, {bound_, std::numeric_limits<DepthCode>::max()}});
    }
  }

  // Of the tile that holds this pixel.
  HWY_NOINLINE DepthCode bound(Pixel x, Pixel y, DepthMotion motion) const {
    if (!is_one_square({x, y})) return bound_in_squares(x, y, motion);
    const DepthCode* const codes = store_.values.at({store_.values.place_of(x, y).square, 0});
    Bound bound(motion);
    for (const DepthCode* sample = codes; sample < codes + samples_ * kMaxLanes; sample += kMaxLanes) {
#pragma GCC unroll 8
      for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) bound.add(hn::Load(Ints{}, sample + lane));
    }
    return bound.value();
  }

  HWY_NOINLINE DepthCode bound_in_squares(Pixel x, Pixel y, DepthMotion motion) const {
    x = align_down(x, tile_);
    y = align_down(y, tile_);
    const Box box = intersect({x, y, x + tile_, y + tile_}, frame_);
    const DepthBuffer& values = store_.values;
    Bound bound(motion);
    for (y = align_down(box.y0, 8); y < box.y1; y += 8) {
      for (x = align_down(box.x0, 8); x < box.x1; x += 8) {
        const Box part = intersect(box, {x, y, x + 8, y + 8});
        const LaneMask lanes = lane_columns(part.x0 - x, part.x1 - x) & lane_rows(part.y0 - y, part.y1 - y);
        const DepthCode* codes = values.at(values.place_of(x, y));
        const IntVector one_of_them = splat(codes[std::countr_zero(lanes)]);
        for (int sample = 0; sample < samples_; ++sample, codes += kMaxLanes) {
#pragma GCC unroll 8
          for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) {
            bound.add(hn::IfThenElse(to_mask(lanes >> lane), hn::Load(Ints{}, codes + lane), one_of_them));
          }
        }
      }
    }
    return bound.value();
  }

  DepthStore& store_;
  Feedback<BoundsUpdate>& updates_;
  Box frame_;
  int samples_;
  Pixel tile_;
  Box squares_;  // Where each tile is a whole square.
  Cycle latency_;
  bool enabled_;

  // The tile and triangle under test, and how it has been written.
  std::uint64_t key_ = key(0, kNoTriangle);
  DepthMotion motion_ = DepthMotion::kNone;
  DepthCode bound_ = 0;
  bool unsettled_ = false;  // If so, `bound_` has yet to be read at this pixel.
  Pixel x_ = 0;
  Pixel y_ = 0;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
