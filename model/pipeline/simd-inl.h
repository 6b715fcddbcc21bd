// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_SIMD_INL_H
#undef RASTERSIM_SIMD_INL_H
#else
#define RASTERSIM_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "model/pipeline/queued_stage.h"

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

// The bounds of the loops over a stamp's samples and lanes. Where a stamp is one block of one
// sample they are constants, and the loops vanish.
template <bool kOneBlock>
class Extent {
 public:
  Extent(const FrameFormat& format, const Machine& machine)
      : samples_(format.samples), lanes_(EventLog::depth_stride(machine)) {}

  HWY_INLINE int samples() const { return kOneBlock ? 1 : samples_; }
  HWY_INLINE int lanes() const { return kOneBlock ? kBlockLanes : lanes_; }  // In whole blocks.

 private:
  int samples_;
  int lanes_;
};

template <template <bool> class Unit, class Base, class... More>
Base* new_unit(const char* name, const StageContext& context, const More&... more) {
  if (context.format.samples == 1 && context.machine.footprint().pixels() <= kBlockLanes) {
    return new Unit<true>(name, context.format, context.machine, more...);
  }
  return new Unit<false>(name, context.format, context.machine, more...);
}

// Puts an item through a stage's queue and link. `direct` is the link's unwatched_receiver(), whose
// issue slot keeps offers a cycle apart by itself.
template <class Item, class Target>
HWY_INLINE void send_to(Target* direct, Buffer& queue, Sender<Item>& link, const Item& item,
                        Cycle issued, Cycle entry) {
  queue.pass(entry, HWY_LIKELY(direct != nullptr) ? direct->accept(item, queue.through(entry))
                                                  : link.offer(item, issued, queue.due(entry)));
}

HWY_INLINE int count_lanes(LaneMask lanes) { return __builtin_popcountll(lanes); }

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
