// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BOUNDS_REPORTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BOUNDS_REPORTER_INL_H
#undef RASTERSIM_BOUNDS_REPORTER_INL_H
#else
#define RASTERSIM_BOUNDS_REPORTER_INL_H
#endif

#include <limits>

#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/items.h"
#include "model/pipeline/link/feedback.h"
#include "model/pipeline/simd-inl.h"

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

  // A stamp at this pixel is about to be tested.
  HWY_INLINE void move_to(const Triangle& triangle, Pixel x, Pixel y) {
    x = align_down(x, tile_);
    y = align_down(y, tile_);
    if (((x ^ x_) | (y ^ y_) | (triangle.tag.id ^ triangle_)) == 0) return;
    leave_tile();
    x_ = x;
    y_ = y;
    triangle_ = triangle.tag.id;
    motion_ = triangle.tag.draw->motion;
  }

  // That test passed these lanes.
  HWY_INLINE void wrote(LaneMask passed) { passed_ |= passed; }

  // Only the bound that writes move away from is sent: later writes cannot make it wrong.
  HWY_INLINE void leave_tile() {
    const bool moved = std::exchange(passed_, 0) != 0;
    if (!enabled_ || (motion_ != DepthMotion::kDown && motion_ != DepthMotion::kUp)) return;
#ifndef NOBR
    if (!moved) return;
#endif
    const DepthCode flip = motion_ == DepthMotion::kUp ? ~0 : 0;
    const bool whole = x_ < whole_.x1 && y_ < whole_.y1;
    const DepthCode bound =
        flip ^ (HWY_LIKELY(whole && row_codes_ == kMaxLanes) ? highest(1, kMaxLanes, flip)
                                                             : highest_in_any(whole, flip));
    update_ = {store_.bounds.tile_of(x_, y_),
               {bound & flip, (bound | flip) & std::numeric_limits<DepthCode>::max()}};
    has_update_ = moved;
  }

  // The pass is over.
  HWY_INLINE void finish() {
    leave_tile();
    triangle_ = kNoTriangle;
  }

  // The test that left the tile was done in `cycle`.
  HWY_INLINE void send(Cycle cycle) {
    if (std::exchange(has_update_, false)) updates_.post(cycle + latency_, update_);
  }

 private:
  // The tile's highest value of code ^ flip.
  HWY_INLINE DepthCode highest(int rows, std::ptrdiff_t row_codes, DepthCode flip) const {
    IntVector most = splat(std::numeric_limits<DepthCode>::min());
    for (int row = 0; row < rows; ++row) {
      const DepthCode* codes = store_.values.at({store_.values.place_of(x_, y_ + 8 * row).square, 0});
#pragma GCC unroll 8
      for (std::ptrdiff_t i = 0; i < row_codes; i += kVectorLanes) {
        most = hn::Max(most, hn::Xor(hn::Load(Ints{}, codes + i), splat(flip)));
      }
    }
    return hn::GetLane(hn::MaxOfLanes(Ints{}, most));
  }

  HWY_NOINLINE DepthCode highest_in_any(bool whole, DepthCode flip) const {
    if (whole) return highest(tile_ / 8, row_codes_, flip);
    const Box box = intersect({x_, y_, x_ + tile_, y_ + tile_}, frame_);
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

  Pixel x_ = 0;
  Pixel y_ = 0;
  TriangleId triangle_ = kNoTriangle;
  DepthMotion motion_ = DepthMotion::kNone;
  LaneMask passed_ = 0;
  bool has_update_ = false;
  BoundsUpdate update_{};
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
