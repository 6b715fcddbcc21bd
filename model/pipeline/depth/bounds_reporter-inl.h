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

  // A stamp is about to be tested. kSquare says that a tile is one square of one sample.
  template <bool kSquare = false>
  HWY_INLINE void move_to(const Stamp& stamp) {
    const Pixel x = kSquare ? stamp.x : align_down(stamp.x, tile_);
    const Pixel y = kSquare ? stamp.y : align_down(stamp.y, tile_);
    const TriangleId triangle = stamp.triangle->tag.id;
    if (((x ^ x_) | (y ^ y_) | (triangle ^ triangle_)) == 0) return;
    leave_tile<kSquare>();
    x_ = x;
    y_ = y;
    triangle_ = triangle;
  }

  // That test moved stored depth so, unless it passed nothing.
  HWY_INLINE void wrote(DepthMotion motion, LaneMask passed) {
    motion_ = motion_ | (passed != 0 && enabled_ ? motion : DepthMotion::kNone);
  }

  // Only the bound that writes move away from is sent: later writes cannot make it wrong.
  template <bool kSquare = false>
  HWY_INLINE void leave_tile() {
    const DepthMotion motion = std::exchange(motion_, DepthMotion::kNone);
    if (motion != DepthMotion::kDown && motion != DepthMotion::kUp) return;
    const DepthCode flip = motion == DepthMotion::kUp ? ~0 : 0;
    const DepthCode bound =
        flip ^ (HWY_LIKELY(x_ < whole_.x1 && y_ < whole_.y1) ? highest<kSquare>(flip)
                                                             : highest_in_part(flip));
    update_ = {store_.bounds.tile_of(x_, y_),
               {bound & flip, (bound | flip) & std::numeric_limits<DepthCode>::max()}};
    has_update_ = true;
  }

  // The test that left the tile was done in `cycle`.
  HWY_INLINE void send(Cycle cycle) {
    if (std::exchange(has_update_, false)) updates_.post(cycle + latency_, update_);
  }

 private:
  // The tile's highest value of code ^ flip.
  template <bool kSquare>
  HWY_INLINE DepthCode highest(DepthCode flip) const {
    IntVector most = splat(std::numeric_limits<DepthCode>::min());
    Pixel y = y_;
    do {
      const DepthCode* codes = store_.values.at({store_.values.place_of(x_, y).square, 0});
      const DepthCode* const end = codes + (kSquare ? kMaxLanes : row_codes_);
      do {
#pragma GCC unroll 8
        for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) {
          most = hn::Max(most, hn::Xor(hn::Load(Ints{}, codes + lane), splat(flip)));
        }
      } while ((codes += kMaxLanes) != end);
    } while (!kSquare && (y += 8) < y_ + tile_);
    return hn::GetLane(hn::MaxOfLanes(Ints{}, most));
  }

  HWY_NOINLINE DepthCode highest_in_part(DepthCode flip) const {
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
  TriangleId triangle_ = 0;
  DepthMotion motion_ = DepthMotion::kNone;
  bool has_update_ = false;
  BoundsUpdate update_{};
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
