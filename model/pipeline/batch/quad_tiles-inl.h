// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_QUAD_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_QUAD_TILES_INL_H
#undef RASTERSIM_QUAD_TILES_INL_H
#else
#define RASTERSIM_QUAD_TILES_INL_H
#endif

#include "model/pipeline/batch/early_z_tiles-inl.h"
#include "model/pipeline/quad_emitter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The quad emitter, which can also take a batch's tiles. Each either streams, or takes a step for
// each stamp and then end_steps.
class BatchQuadEmitter final : public QuadEmitter {
 public:
  BatchQuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
                   const Machine& machine)
      : QuadEmitter(name, format, machine),
        group_holds_stamp_(4 * machine.quad.quads_per_cycle >= machine.footprint().pixels()) {}

  bool may_take_batches() {
    early_z_ = out.unwatched_receiver<BatchEarlyZ>();
    return early_z_ != nullptr && early_z_->may_take_batches();
  }
  bool may_stream() const { return group_holds_stamp_ && early_z_->may_stream(); }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const { return early_z_->takes_batch(draw); }

  // None of the tiles is empty.
  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw,
                           bool streams) {
    early_z_->work_out(tiles, draw);
    if (!streams) return;
    for (TileWork* const tile : tiles) {
      const Burst stamps = load_lanes(tile->stamps->lanes.data());
      const Burst live_quads = stamps & every_item(quad_heads(tile->passed));
      tile->groups = &select(stamps & every_item(tile->covered));
      tile->live = &select(live_quads);
      store(pack(*tile->live, count_quads(live_quads)), tile->live_quads.data());
    }
  }

  // The tile's stamps are on offer one a cycle from `offered`. Takes all of them, or none if any of
  // them or of their groups would wait.
  HWY_INLINE bool stream(const TileWork& tile, const DrawContext& draw, Funnel& counts,
                         Cycle offered) {
    if (HWY_UNLIKELY(slot_.next() > offered)) return false;
    if (tile.covered != 0 &&
        HWY_UNLIKELY(!early_z_->stream(tile, draw, counts, queue_.through(offered))))
      return false;
    slot_.run_until(offered + tile.stamps->count);
    streamed_stamps_ += tile.stamps->count;
    streamed_groups_ += tile.groups->count;
    return true;
  }

  // Leaves out the tiles that Hi-Z has rejected since. Returns how many stamps streamed.
  HWY_INLINE Count end_batch(std::span<TileWork* const> tiles, Funnel& counts) {
    Covered covered;
    for (const TileWork* const tile : tiles) {
      if (HWY_LIKELY(!tile->hidden)) covered.add(OneSample{}, &tile->covered, tile->stamps->count);
    }
    covered.count(counts);
    counts.stamps_empty += streamed_stamps_ - streamed_groups_;
    slot_.count_steps(streamed_stamps_);
    queue_.pass_freely(std::exchange(streamed_groups_, 0));
    return std::exchange(streamed_stamps_, 0);
  }

  // The stamp that has these lanes. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(const TileWork& tile, LaneMask lanes, Cycle offered) {
    return emit(*tile.triangle->counts, quad_heads(tile.covered & lanes), offered,
                [&](LaneMask heads, Cycle issued)
                    HWY_ATTR { return early_z_->step(tile, heads, queue_.through(issued)); });
  }

  HWY_INLINE void end_steps(const TileWork& tile) { early_z_->end_steps(tile); }

 private:
  // The product sums the heads of all quads but the first in its top four bits.
  HWY_INLINE static Burst count_quads(Burst heads) {
    const hn::RebindToUnsigned<BurstTag> bits;
    const auto rest =
        hn::ShiftRight<4>(hn::BitCast(bits, heads)) * hn::Set(bits, quad_heads(~LaneMask{0}));
    return hn::BitCast(BurstTag{}, hn::ShiftRight<60>(rest)) + (heads & every_item(1));
  }

  bool group_holds_stamp_;
  BatchEarlyZ* early_z_ = nullptr;
  Count streamed_stamps_ = 0;  // Of this batch.
  Count streamed_groups_ = 0;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
