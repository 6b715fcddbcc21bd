// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BOUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BOUND_INL_H
#undef RASTERSIM_BOUND_INL_H
#else
#define RASTERSIM_BOUND_INL_H
#endif

#include <limits>

#include "model/pipeline/depth/depth_buffer.h"
#include "model/pipeline/draw_context.h"
#include "model/pipeline/simd-inl.h"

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

// Reads that bound of a last-level tile from the depth buffer.
class BoundReader {
 public:
  BoundReader(const FrameFormat& format, const Machine& machine, const DepthBuffer& values)
      : values_(values),
        frame_(format.box()),
        samples_(format.samples),
        tile_(machine.leaf_tile()),
        squares_(tile_ == 8 ? Box{0, 0, align_down(format.width, 8), align_down(format.height, 8)}
                            : Box{}) {}

  // Whether the tile that holds this pixel is the whole of a square.
  HWY_INLINE bool is_one_square(Pixel x, Pixel y) const {
    return x < squares_.x1 && y < squares_.y1;
  }

  // Of the tile that holds this pixel.
  HWY_NOINLINE DepthCode read(Pixel x, Pixel y, DepthMotion motion) const {
    if (!is_one_square(x, y)) return read_squares(x, y, motion);
    const DepthCode* const codes = values_.at({values_.place_of(x, y).square, 0});
    Bound bound(motion);
    for (const DepthCode* sample = codes; sample < codes + samples_ * kMaxLanes;
         sample += kMaxLanes) {
#pragma GCC unroll 8
      for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes)
        bound.add(hn::Load(Ints{}, sample + lane));
    }
    return bound.value();
  }

 private:
  HWY_NOINLINE DepthCode read_squares(Pixel x, Pixel y, DepthMotion motion) const {
    x = align_down(x, tile_);
    y = align_down(y, tile_);
    const Box box = intersect({x, y, x + tile_, y + tile_}, frame_);
    Bound bound(motion);
    for (y = align_down(box.y0, 8); y < box.y1; y += 8) {
      for (x = align_down(box.x0, 8); x < box.x1; x += 8) {
        const Box part = intersect(box, {x, y, x + 8, y + 8});
        const LaneMask lanes =
            lane_columns(part.x0 - x, part.x1 - x) & lane_rows(part.y0 - y, part.y1 - y);
        const DepthCode* codes = values_.at(values_.place_of(x, y));
        const IntVector one_of_them = splat(codes[std::countr_zero(lanes)]);
        for (int sample = 0; sample < samples_; ++sample, codes += kMaxLanes) {
#pragma GCC unroll 8
          for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) {
            bound.add(hn::IfThenElse(to_mask(lanes >> lane), hn::Load(Ints{}, codes + lane),
                                     one_of_them));
          }
        }
      }
    }
    return bound.value();
  }

  const DepthBuffer& values_;
  Box frame_;
  int samples_;
  Pixel tile_;
  Box squares_;  // Where each tile is a whole square.
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
