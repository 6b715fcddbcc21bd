// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_SIMD_INL_H
#undef RASTERSIM_SIMD_INL_H
#else
#define RASTERSIM_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "model/pipeline/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A 4x4 block is a whole number of these vectors.
using Ints = hn::CappedTag<std::int32_t, kBlockLanes>;
using IntVector = hn::Vec<Ints>;
inline constexpr int kVectorLanes = static_cast<int>(hn::MaxLanes(Ints{}));

HWY_INLINE IntVector splat(std::int32_t value) { return hn::Set(Ints{}, value); }

// x * per_column + y * per_row, modulo 2^32, for the lanes from `first`.
HWY_INLINE IntVector lane_ramp(int first, std::int32_t per_column, std::int32_t per_row) {
  const IntVector x = hn::Load(Ints{}, &kLaneCoordinates<lane_x>[first]);
  const IntVector y = hn::Load(Ints{}, &kLaneCoordinates<lane_y>[first]);
  return hn::Add(hn::Mul(x, splat(per_column)), hn::Mul(y, splat(per_row)));
}

static_assert(std::endian::native == std::endian::little);

HWY_INLINE LaneMask to_bits(hn::Mask<Ints> mask) {
  LaneMask bits = 0;
  hn::StoreMaskBits(Ints{}, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// From the lowest kVectorLanes bits.
HWY_INLINE hn::Mask<Ints> to_mask(LaneMask bits) {
  return hn::LoadMaskBits(Ints{}, reinterpret_cast<const std::uint8_t*>(&bits));
}

HWY_INLINE int count_lanes(LaneMask lanes) { return __builtin_popcountll(lanes); }

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
