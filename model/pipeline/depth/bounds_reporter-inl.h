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
        whole_(tile_ < 8
                   ? Box{}
                   : Box{0, 0, align_down(format.width, tile_), align_down(format.height, tile_)}),
        row_codes_(8 * tile_ * samples_),
        latency_(machine.hiz.update_latency),
        enabled_(machine.hiz.enabled) {}

  // Only the bound that writes move away from is sent: later writes cannot make it wrong.
  HWY_INLINE bool reports(DepthMotion motion) const {
    return enabled_ && (motion == DepthMotion::kDown || motion == DepthMotion::kUp);
  }

  // That bound as it is now, for the tile that holds this pixel.
  HWY_INLINE DepthCode bound(Pixel x, Pixel y, DepthMotion motion) const {
    const DepthCode flip = motion == DepthMotion::kUp ? ~0 : 0;
    const bool whole = x < whole_.x1 && y < whole_.y1;
    return flip ^ (HWY_LIKELY(whole && row_codes_ == kMaxLanes) ? highest(x, y, 1, kMaxLanes, flip)
                                                                : highest_in_any(x, y, whole, flip));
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

  // The highest value of code ^ flip in rows of squares, from the one that holds this pixel.
  HWY_INLINE DepthCode highest(Pixel x, Pixel y, int rows, std::ptrdiff_t row_codes, DepthCode flip) const {
    IntVector most = splat(std::numeric_limits<DepthCode>::min());
    for (int row = 0; row < rows; ++row) {
      const DepthCode* codes = store_.values.at({store_.values.place_of(x, y + 8 * row).square, 0});
#pragma GCC unroll 8
      for (std::ptrdiff_t i = 0; i < row_codes; i += kVectorLanes) {
        most = hn::Max(most, hn::Xor(hn::Load(Ints{}, codes + i), splat(flip)));
      }
    }
    return hn::GetLane(hn::MaxOfLanes(Ints{}, most));
  }

  HWY_NOINLINE DepthCode highest_in_any(Pixel left, Pixel top, bool whole, DepthCode flip) const {
    left = align_down(left, tile_);
    top = align_down(top, tile_);
    if (whole) return highest(left, top, tile_ / 8, row_codes_, flip);
    const Box box = intersect({left, top, left + tile_, top + tile_}, frame_);
    DepthCode most = std::numeric_limits<DepthCode>::min();
    for (Pixel y = box.y0; y < box.y1; ++y) {
      for (Pixel x = box.x0; x < box.x1; ++x) {
        const DepthCode* codes = store_.values.at(store_.values.place_of(x, y));
        for (int i = 0; i < samples_; ++i) most = std::max(most, codes[i * kMaxLanes] ^ flip);
      }
    }
    return most;
  }

  DepthStore& store_;
  Feedback<BoundsUpdate>& updates_;
  Box frame_;
  int samples_;
  Pixel tile_;
  Box whole_;                 // Where tiles are made of whole squares inside the frame.
  std::ptrdiff_t row_codes_;  // A tile's row of squares is contiguous.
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
