// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BURST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BURST_INL_H
#undef RASTERSIM_BURST_INL_H
#else
#define RASTERSIM_BURST_INL_H
#endif

#include "model/pipeline/link/buffer.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// A burst is a few items in a row, which the host handles at once, one in each vector lane.
using BurstTag = hn::CappedTag<std::int64_t, kMaxBurst>;
using Burst = hn::Vec<BurstTag>;
inline constexpr int kBurst = static_cast<int>(hn::MaxLanes(BurstTag{}));

struct alignas(32) BurstValues : std::array<std::int64_t, kMaxBurst> {
  HWY_INLINE Burst load() const { return hn::Load(BurstTag{}, data()); }
};

HWY_INLINE Burst every_item(std::int64_t value) { return hn::Set(BurstTag{}, value); }

HWY_INLINE Burst load_lanes(const LaneMask* lanes) {
  return hn::BitCast(BurstTag{}, hn::LoadU(hn::RebindToUnsigned<BurstTag>{}, lanes));
}

HWY_INLINE Burst consecutive(Cycle first) {
  static constexpr BurstValues kPlaces{{0, 1, 2, 3}};
  return every_item(first) + kPlaces.load();
}

// Some of a burst's items.
struct Selection {
  // Those that are not 0.
  HWY_INLINE static const Selection& of(Burst values);

  // Moves their values to the front.
  HWY_INLINE Burst pack(Burst values) const {
    return hn::TableLookupLanes(values, hn::SetTableIndices(BurstTag{}, places.data()));
  }

  BurstValues places;  // In the burst.
  BurstValues kept;    // All ones for the first `count`.
  Count count;
  Count last_place;
};

inline constexpr std::array<Selection, 1 << kMaxBurst> kSelections = [] {
  std::array<Selection, 1 << kMaxBurst> selections{};
  for (unsigned bits = 0; bits < selections.size(); ++bits) {
    Selection& selection = selections[bits];
    for (int place = 0; place < kMaxBurst; ++place) {
      if ((bits >> place & 1) == 0) continue;
      selection.places[selection.count] = selection.last_place = place;
      selection.kept[selection.count++] = -1;
    }
  }
  return selections;
}();

const Selection& Selection::of(Burst values) {
  std::uint8_t bits = 0;
  hn::StoreMaskBits(BurstTag{}, hn::Ne(values, every_item(0)), &bits);
  return kSelections[bits];
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
