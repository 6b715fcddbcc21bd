// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EDGE_RAMPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EDGE_RAMPS_INL_H
#undef RASTERSIM_EDGE_RAMPS_INL_H
#else
#define RASTERSIM_EDGE_RAMPS_INL_H
#endif

#include "model/pipeline/items.h"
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

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
