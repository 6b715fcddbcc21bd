// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_INTERPOLATOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_INTERPOLATOR_INL_H
#undef RASTERSIM_INTERPOLATOR_INL_H
#else
#define RASTERSIM_INTERPOLATOR_INL_H
#endif

#include "model/pipeline/items.h"
#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// A fixed-point plane over the lanes of a square. Its 64 bits are stepped in two 32-bit halves;
// fifteen 28-bit fractions fit in the low one.
class FixedPointDepths {
 public:
  HWY_INLINE explicit FixedPointDepths(const DepthPlane& plane)
      : wholes_(plane.per_column.whole, plane.per_row.whole),
        fractions_(plane.per_column.fraction, plane.per_row.fraction),
        low_(splat(plane.range.low)),
        high_(splat(plane.range.high)) {}

  // The vector from `lane`, given the depth in lane 0.
  HWY_INLINE IntVector at(int lane, SplitDepth first) const {
    const auto fractions =
        hn::BitCast(hn::RebindToUnsigned<Ints>{}, fractions_.at(lane, first.fraction));
    const IntVector carries = hn::BitCast(Ints{}, hn::ShiftRight<kDepthFractionBits>(fractions));
    return hn::Min(hn::Max(wholes_.at(lane, first.whole) + carries, low_), high_);
  }

 private:
  Ramp wholes_;
  Ramp fractions_;
  IntVector low_;
  IntVector high_;
};

// A triangle's depth at the samples of a stamp.
class DepthInterpolator {
 public:
  explicit DepthInterpolator(const FrameFormat& format)
      : pattern_(format), format_(format.depth_format), subpixel_bits_(format.subpixel_bits) {}

  // Sets the lanes from `first` up to `end`, among the extent's lanes for each sample index.
  template <class Extent>
  HWY_INLINE void run(Extent extent, const Stamp& stamp, int first, int end,
                      DepthCode* depths) const {
    const Triangle& triangle = *stamp.triangle;
    if (HWY_UNLIKELY(!triangle.depth.fixed_point)) {
      for (int sample = 0; sample < extent.samples; ++sample, depths += extent.lanes) {
        run_floating_point(triangle, stamp.origin, sample, first, end, depths);
      }
      return;
    }
    const FixedPointDepths fixed(triangle.depth);
    const SamplePosition corner{stamp.x << subpixel_bits_, stamp.y << subpixel_bits_};
    for (int sample = 0; sample < extent.samples; ++sample, depths += extent.lanes) {
      const SamplePosition offset = pattern_.positions[sample];
      const SplitDepth start = triangle.depth.at({corner.x + offset.x, corner.y + offset.y});
      for (int lane = first; lane < end; lane += kVectorLanes) {
        hn::Store(fixed.at(lane, start), Ints{}, depths + lane);
      }
    }
  }

 private:
  // Edge values in or near a triangle are below 2^53, so they step exactly as doubles.
  HWY_NOINLINE void run_floating_point(const Triangle& triangle, const EdgeValues& origin,
                                       int sample, int first_lane, int end,
                                       DepthCode* depths) const {
    const DepthPlane& plane = triangle.depth;
    const SamplePosition position = pattern_.positions[sample];
    const EdgeValues first = triangle.step(origin, position.x, position.y);
    const double pixel = 1 << subpixel_bits_;
    const hn::CappedTag<double, kBlockLanes> d;
    const hn::Rebind<std::int32_t, decltype(d)> codes;
    const hn::Rebind<float, decltype(d)> floats;
    for (int lane = first_lane; lane < end; lane += static_cast<int>(hn::Lanes(d))) {
      const auto x = hn::PromoteTo(d, hn::Load(codes, &kLaneCoordinates<lane_x>[lane]));
      const auto y = hn::PromoteTo(d, hn::Load(codes, &kLaneCoordinates<lane_y>[lane]));
      auto z = hn::Zero(d);
      for (int i = 0; i < 3; ++i) {
        const auto offset = hn::Add(hn::Mul(x, hn::Set(d, triangle.edges[i].a * pixel)),
                                    hn::Mul(y, hn::Set(d, triangle.edges[i].b * pixel)));
        const auto value = hn::Add(hn::Set(d, static_cast<double>(first[i])), offset);
        z = hn::Add(z, hn::Mul(value, hn::Set(d, plane.z[i])));
      }
      z = hn::Add(hn::Mul(z, hn::Set(d, plane.inverse_area)), hn::Set(d, plane.bias));
      z = hn::Min(hn::Max(z, hn::Zero(d)), hn::Set(d, 1));
      const auto code =
          format_ == DepthFormat::kD32f
              ? hn::BitCast(codes, hn::DemoteTo(floats, z))
              : hn::DemoteTo(codes, hn::Add(hn::Mul(z, hn::Set(d, max_depth_code(format_))),
                                            hn::Set(d, 0.5)));
      // Encoding never decreases, so this is the clamp to the vertices' range. It also mends -0.
      hn::Store(
          hn::Min(hn::Max(code, hn::Set(codes, plane.range.low)), hn::Set(codes, plane.range.high)),
          codes, depths + lane);
    }
  }

  SamplePattern pattern_;
  DepthFormat format_;
  int subpixel_bits_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
