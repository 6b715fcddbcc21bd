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
  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw, bool streams) {
    covered_.resize(std::max(covered_.size(), tiles.size()));
    TileWork** const covered = covered_.data();
    std::size_t count = 0;
    for (TileWork* const tile : tiles) {
      tile->passed = 0;
      tile->groups = kSelections.data();
      covered[count] = tile;
      count += tile->covered != 0 ? 1 : 0;
    }
    if (count == 0) return;
    early_z_->work_out({covered, count}, draw);
    if (!streams) return;
    for (TileWork* const tile : std::span(covered, count)) {
      const Burst stamps = load_lanes(tile->stamps->lanes.data());
      tile->groups = &select(stamps & every_item(tile->covered));
      EarlyZUnit::find_live(*tile, stamps);
    }
  }

  // The tile's stamps are on offer one a cycle from `offered`. Takes all of them, or none if any of
  // them or of their groups would wait.
  HWY_INLINE bool stream(const TileWork& tile, const DrawContext& draw, Funnel& counts, Cycle offered) {
    if (HWY_UNLIKELY(slot_.next() > offered)) return false;
    if (tile.covered != 0 && HWY_UNLIKELY(!early_z_->stream(tile, draw, counts, queue_.through(offered))))
      return false;
    slot_.run_until(offered + tile.stamps->count);
    streamed_stamps_ += tile.stamps->count;
    streamed_groups_ += tile.groups->count;
    return true;
  }

  // Returns how many stamps streamed.
  HWY_INLINE Count end_batch(std::span<TileWork* const> tiles, Funnel& counts) {
    Found found;
    for (const TileWork* const tile : tiles) {
      if (HWY_LIKELY(!tile->hidden)) found.add(OneSample{}, &tile->covered, tile->stamps->count);
    }
    found.count(counts);
    counts.stamps_empty += streamed_stamps_ - streamed_groups_;
    slot_.count_steps(streamed_stamps_);
    queue_.pass_freely(std::exchange(streamed_groups_, 0));
    return std::exchange(streamed_stamps_, 0);
  }

  // The stamp that has these lanes. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(const TileWork& tile, LaneMask lanes, Cycle offered) {
    return emit(*tile.triangle->counts, quad_heads(tile.covered & lanes), offered, [&](LaneMask heads, Cycle issued) HWY_ATTR {
      return early_z_->step(tile, heads, queue_.through(issued));
    });
  }

  HWY_INLINE void end_steps(const TileWork& tile) { early_z_->end_steps(tile); }

 private:
  // What some stamps cover.
  struct Found {
    // Returns the first lane of each quad that is not empty.
    template <class Extent>
    HWY_INLINE LaneMask add(Extent extent, const LaneMask* coverage, Count stamp_count) {
      LaneMask covered = 0;
      for (int sample = 0; sample < extent.samples; ++sample) {
        covered |= coverage[sample];
        samples += count_lanes(coverage[sample]);
      }
      stamps += stamp_count;
      pixels += count_lanes(covered);
      quads += count_lanes(quad_heads(covered));
      return quad_heads(covered);
    }

    HWY_INLINE void count(Funnel& counts) const {
      counts.stamps_tested += stamps;
      counts.quads_emitted += quads;
      counts.pixels_covered += pixels;
      counts.samples_covered += samples;
    }

    Count stamps = 0;
    Count quads = 0;
    Count pixels = 0;
    Count samples = 0;
  };

  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    Funnel& counts = *stamp.triangle->counts;
    Found found;
    const LaneMask quads = found.add(extent_, stamp.coverage.data(), 1);
    found.count(counts);
    transfer.cycle = emit(counts, quads, transfer.cycle,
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
  std::vector<TileWork*> covered_;
  Count streamed_stamps_ = 0;  // Of this batch.
  Count streamed_groups_ = 0;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
