// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_QUAD_EMITTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_QUAD_EMITTER_INL_H
#undef RASTERSIM_QUAD_EMITTER_INL_H
#else
#define RASTERSIM_QUAD_EMITTER_INL_H
#endif

#include "model/pipeline/early_z-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class QuadEmitter final : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.quad.size)),
        extent_(format, machine),
        group_quads_(machine.quad.quads_per_cycle),
        group_holds_stamp_(4 * group_quads_ >= machine.footprint().pixels()) {}

  // A batch's tile is worked out, and then either streams or takes a step for each stamp.
  bool may_take_batches() {
    early_z_ = out.unwatched_receiver<EarlyZUnit>();
    return early_z_ != nullptr && early_z_->may_take_batches();
  }
  bool may_stream() const { return group_holds_stamp_ && early_z_->may_stream(); }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const { return early_z_->takes_batch(draw); }
  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw) { early_z_->work_out(tiles, draw); }

  // The tile's stamps are on offer one a cycle from `offered`. Takes all of them, or none if any of
  // them or of their groups would wait.
  HWY_INLINE bool stream(const TileWork& tile, const DrawContext& draw, Funnel& counts, Cycle offered) {
    if (HWY_UNLIKELY(slot_.next() > offered)) return false;
    const Burst lanes = load_lanes(tile.stamps->lanes.data());
    const Selection& covered = Selection::of(lanes & every_item(tile.covered));
    if (tile.covered != 0 && HWY_UNLIKELY(!early_z_->stream(tile, draw, counts, lanes, covered, queue_.through(offered))))
      return false;
    const Count stamps = tile.stamps->count;
    find_quads(WholeSquare{}, &tile.covered, stamps, counts);
    counts.stamps_empty += stamps - covered.count;
    slot_.wake(offered);
    slot_.step(stamps);
    queue_.pass_freely(covered.count);
    return true;
  }

  // The stamp that has these lanes. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(const TileWork& tile, LaneMask lanes, Cycle offered) {
    return emit(*tile.triangle->counts, quad_heads(tile.covered & lanes), offered, [&](LaneMask heads, Cycle issued) HWY_ATTR {
      return early_z_->step(tile, heads, queue_.through(issued));
    });
  }

  HWY_INLINE void end_steps(const TileWork& tile) {
    find_quads(WholeSquare{}, &tile.covered, tile.stamps->count, *tile.triangle->counts);
    if (tile.covered != 0) early_z_->end_steps(tile);
  }

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    Funnel& counts = *stamp.triangle->counts;
    transfer.cycle = emit(counts, find_quads(extent_, stamp.coverage.data(), 1, counts), transfer.cycle,
                          [&](LaneMask heads, Cycle issued) HWY_ATTR {
                            return out.offer({&stamp, whole_quads(heads)}, issued, queue_.due(issued));
                          });
  }

  template <class Offer>
  HWY_INLINE Cycle emit(Funnel& counts, LaneMask waiting, Cycle offered, Offer offer) {
    slot_.wake(offered);
    if (waiting == 0) {
      ++counts.stamps_empty;
      return slot_.step();
    }
    Cycle issued = 0;
    do {
      const LaneMask heads = take_group(waiting);
      issued = slot_.issue(queue_.room());
      queue_.pass(issued, offer(heads, issued));
    } while (HWY_UNLIKELY(waiting != 0));
    return issued;
  }

  // Returns the first lane of each quad that is not empty.
  template <class Extent>
  HWY_INLINE static LaneMask find_quads(Extent extent, const LaneMask* coverage, Count stamps, Funnel& counts) {
    LaneMask covered = 0;
    for (int sample = 0; sample < extent.samples; ++sample) {
      covered |= coverage[sample];
      counts.samples_covered += count_lanes(coverage[sample]);
    }
    counts.stamps_tested += stamps;
    counts.pixels_covered += count_lanes(covered);
    counts.quads_emitted += count_lanes(quad_heads(covered));
    return quad_heads(covered);
  }

  HWY_INLINE LaneMask take_group(LaneMask& waiting) const {
    if (HWY_LIKELY(count_lanes(waiting) <= group_quads_)) return std::exchange(waiting, 0);
    const LaneMask before = waiting;
    for (int quad = 0; quad < group_quads_; ++quad) waiting &= waiting - 1;
    return before ^ waiting;
  }

  AnyExtent extent_;
  int group_quads_;
  bool group_holds_stamp_;
  EarlyZUnit* early_z_ = nullptr;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
