// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_COVERAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_COVERAGE_INL_H
#undef RASTERSIM_COVERAGE_INL_H
#else
#define RASTERSIM_COVERAGE_INL_H
#endif

#include "model/pipeline/extent.h"
#include "model/pipeline/items.h"
#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The edge unit's arithmetic: which samples of a stamp are inside all three edges.
class Coverage {
 public:
  explicit Coverage(const FrameFormat& format)
      : pattern_(format), subpixel_bits_(format.subpixel_bits) {}

  // Works out what each sample and each lane adds to the edge values at a stamp's origin.
  template <class Extent>
  HWY_INLINE void prepare(Extent extent, const Triangle& triangle) {
    const int lanes = extent.lanes;
    for (int i = 0; i < 3; ++i) {
      const Subpixel a = triangle.edges[i].a;
      const Subpixel b = triangle.edges[i].b;
      for (int sample = 0; sample < extent.samples; ++sample) {
        const SamplePosition position = pattern_.positions[sample];
        sample_offsets_[sample][i] =
            EdgeValue{a} * position.x + EdgeValue{b} * position.y + triangle.edges[i].bias;
      }
#pragma GCC unroll 8
      for (int lane = 0; lane < lanes; lane += kVectorLanes) {
        hn::Store(lane_ramp(lane, a, b), Ints{}, &lane_offsets_[i][lane]);
      }
    }
  }

  // Lanes step by whole pixels, so the subpixel bits of an edge value never change its sign. What
  // is left saturates to 31 bits, further than a stamp's steps reach.
  template <class Extent>
  HWY_INLINE LaneMask outside(Extent extent, const EdgeValues& origin, int sample) const {
    constexpr EdgeValue kLimit = EdgeValue{1} << 30;
    EdgeValues first;
    for (int i = 0; i < 3; ++i)
      first[i] = (origin[i] + sample_offsets_[sample][i]) >> subpixel_bits_;
    if (HWY_UNLIKELY(((first[0] + kLimit) | (first[1] + kLimit) | (first[2] + kLimit)) >> 31 !=
                     0)) {
      for (EdgeValue& value : first) value = std::clamp(value, -kLimit, kLimit);
    }
    LaneMask negative = 0;
    const int lanes = extent.lanes;
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; lane += kVectorLanes) {
      IntVector signs = splat(0);
      for (int i = 0; i < 3; ++i) {
        const IntVector offsets = hn::Load(Ints{}, &lane_offsets_[i][lane]);
        signs = hn::Or(signs, hn::Add(splat(static_cast<std::int32_t>(first[i])), offsets));
      }
      negative |= to_bits(hn::Lt(signs, splat(0))) << lane;
    }
    return negative;
  }

 private:
  SamplePattern pattern_;
  int subpixel_bits_;
  std::array<EdgeValues, kMaxSamples> sample_offsets_{};
  alignas(64) std::array<std::array<std::int32_t, kMaxLanes>, 3> lane_offsets_{};
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
