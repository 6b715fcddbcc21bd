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

// Lanes step by whole multiples of 2^shift, so the bits below that never change an edge value's
// sign. What is left saturates to 31 bits, further than the steps across a square reach.
HWY_INLINE std::array<std::int32_t, 3> narrowed(EdgeValues values, int shift) {
  constexpr EdgeValue kLimit = EdgeValue{1} << 30;
  values = {values[0] >> shift, values[1] >> shift, values[2] >> shift};
  if (HWY_UNLIKELY(((values[0] + kLimit) | (values[1] + kLimit) | (values[2] + kLimit)) >> 31)) {
    for (EdgeValue& value : values) value = std::clamp(value, -kLimit, kLimit);
  }
  const auto one = [&](int i) { return static_cast<std::int32_t>(values[i]); };
  return {one(0), one(1), one(2)};
}

// A triangle's edge functions over a grid of lanes.
class EdgeRamps {
 public:
  HWY_INLINE explicit EdgeRamps(const Triangle& triangle)
      : ramps_{Ramp(triangle.edges[0].a, triangle.edges[0].b),
               Ramp(triangle.edges[1].a, triangle.edges[1].b),
               Ramp(triangle.edges[2].a, triangle.edges[2].b)} {}

  // The lanes in which any is negative, given their values in the first.
  HWY_INLINE LaneMask negative(const std::array<std::int32_t, 3>& first, int lanes) const {
    LaneMask negative = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; lane += kVectorLanes) {
      const IntVector signs = hn::Or3(ramps_[0].at(lane, first[0]), ramps_[1].at(lane, first[1]),
                                      ramps_[2].at(lane, first[2]));
      negative |= to_bits(signs < splat(0)) << lane;
    }
    return negative;
  }

 private:
  std::array<Ramp, 3> ramps_;
};

// The lanes of a square that are outside. Its first lane's sample lies `offset` from `origin`.
HWY_INLINE LaneMask outside_in_square(const Triangle& triangle, const EdgeValues& origin,
                                      SamplePosition offset, int subpixel_bits) {
  const auto& [e0, e1, e2] = triangle.edges;
  const EdgeValues first = triangle.step(
      {origin[0] + e0.bias, origin[1] + e1.bias, origin[2] + e2.bias}, offset.x, offset.y);
  return EdgeRamps(triangle).negative(narrowed(first, subpixel_bits), kMaxLanes);
}

// The edge unit's arithmetic: which samples of a stamp are outside any of a triangle's edges.
template <class Extent>
class Coverage {
 public:
  HWY_INLINE Coverage(Extent extent, const Triangle& triangle, const SamplePattern& pattern,
                      int subpixel_bits)
      : ramps_(triangle), extent_(extent), subpixel_bits_(subpixel_bits) {
    const auto& [e0, e1, e2] = triangle.edges;
    for (int sample = 0; sample < extent.samples; ++sample) {
      const SamplePosition position = pattern.positions[sample];
      offsets_[sample] = triangle.step({e0.bias, e1.bias, e2.bias}, position.x, position.y);
    }
  }

  HWY_INLINE LaneMask outside(const EdgeValues& origin, int sample) const {
    const EdgeValues& offset = offsets_[sample];
    const EdgeValues first{origin[0] + offset[0], origin[1] + offset[1], origin[2] + offset[2]};
    return ramps_.negative(narrowed(first, subpixel_bits_), extent_.lanes);
  }

 private:
  EdgeRamps ramps_;
  Extent extent_;
  int subpixel_bits_;
  std::array<EdgeValues, Extent::kOneSample ? 1 : kMaxSamples> offsets_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
