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

// first + x * per_column + y * per_row, modulo 2^32, over the lanes of a square.
class Ramp {
 public:
  HWY_INLINE Ramp(std::int32_t per_column, std::int32_t per_row)
      : per_column_(splat(per_column)),
        per_row_(splat(per_row)),
        first_vector_(hn::Load(Ints{}, kLaneCoordinates<lane_x>.data()) * per_column_ +
                      hn::Load(Ints{}, kLaneCoordinates<lane_y>.data()) * per_row_) {}

  // The vector that starts at `lane`.
  HWY_INLINE IntVector at(int lane, std::int32_t first) const {
    return first_vector_ + splat(first) + per_column_ * splat(lane_x(lane)) +
           per_row_ * splat(lane_y(lane));
  }

 private:
  IntVector per_column_;
  IntVector per_row_;
  IntVector first_vector_;
};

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
