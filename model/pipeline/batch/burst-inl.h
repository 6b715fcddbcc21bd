// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BURST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BURST_INL_H
#undef RASTERSIM_BURST_INL_H
#else
#define RASTERSIM_BURST_INL_H
#endif

#include "model/pipeline/batch/burst.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

using BurstTag = hn::CappedTag<std::int64_t, kMaxBurst>;
using Burst = hn::Vec<BurstTag>;
inline constexpr int kBurst = static_cast<int>(hn::MaxLanes(BurstTag{}));

HWY_INLINE Burst load(const BurstValues& values) { return hn::Load(BurstTag{}, values.data()); }
HWY_INLINE void store(Burst values, std::int64_t* first) { hn::StoreU(values, BurstTag{}, first); }

HWY_INLINE Burst load_lanes(const LaneMask* lanes) {
  return hn::BitCast(BurstTag{}, hn::LoadU(hn::RebindToUnsigned<BurstTag>{}, lanes));
}

HWY_INLINE Burst every_item(std::int64_t value) { return hn::Set(BurstTag{}, value); }

HWY_INLINE Burst consecutive(Cycle first) {
  return every_item(first) + load(kSelections.back().places);
}

// The items that are not 0.
HWY_INLINE const Selection& select(Burst values) {
  std::uint8_t bits = 0;
  hn::StoreMaskBits(BurstTag{}, hn::Ne(values, every_item(0)), &bits);
  return kSelections[bits];
}

// Moves the selected items' values to the front.
HWY_INLINE Burst pack(const Selection& selection, Burst values) {
  return hn::TableLookupLanes(values, hn::SetTableIndices(BurstTag{}, selection.places.data()));
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
