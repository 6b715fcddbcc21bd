// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EDGE_UNIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EDGE_UNIT_INL_H
#undef RASTERSIM_EDGE_UNIT_INL_H
#else
#define RASTERSIM_EDGE_UNIT_INL_H
#endif

#include "model/pipeline/coverage-inl.h"
#include "model/pipeline/quad_emitter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EdgeUnit final : public QueuedStage<Tile, Stamp> {
 public:
  // Where every stamp takes one pass, the registers and the FIFO are one buffer.
  EdgeUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine)
      : QueuedStage(name, format.samples <= machine.edge.samples_per_cycle
                              ? Buffer::of_stage(machine.edge.size)
                              : Buffer::fifo(machine.edge.size.queue)),
        registers_(Buffer::elastic_registers(machine.edge.size.latency - 1)),
        passes_(divide_up(format.samples, machine.edge.samples_per_cycle)),
        subpixel_bits_(format.subpixel_bits),
        footprint_(machine.footprint()),
        extent_(format, machine),
        tile_(machine.leaf_tile()),
        pattern_(format),
        stamps_(footprint_) {}

  // For this frame. A tile must lie in one square.
  bool may_take_batches() {
    quad_ = out.unwatched_receiver<QuadEmitter>();
    if (quad_ == nullptr || tile_ > 8 || !quad_->may_take_batches()) return false;
    streams_ = tile_ * tile_ <= kBurst * footprint_.pixels() && quad_->may_stream();
    return true;
  }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const { return quad_->takes_batch(draw); }

  // All of a tile's stamps at once, in the lanes of its square.
  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw, const DepthStore& store) {
    const int shift = subpixel_bits_;
    const SamplePosition sample = pattern_.positions[0];
    for (TileWork* const tile : tiles) {
      const Pixel x = align_down(tile->box.x0, 8);
      const Pixel y = align_down(tile->box.y0, 8);
      const int square = store.values.place_of(x, y).square;
      store.prefetch(square);
      const SamplePosition corner{(x << shift) + sample.x, (y << shift) + sample.y};
      const auto [in_box, stamps] = stamps_.touched(tile->box);
      tile->square = square;
      tile->first_sample = corner;
      tile->stamps = stamps;
      tile->covered = in_box;
      if (tile->inside) continue;
      const EdgeValues first = tile->region->edges.biased_at(corner.x, corner.y);
      tile->covered = in_box & ~EdgeRamps(*tile->triangle).negative(narrowed(first, shift), kMaxLanes);
    }
    quad_->work_out(tiles, draw, streams_);
  }

  // The steps of a tile that has been worked out. Returns the cycle of acceptance.
  HWY_INLINE Cycle accept(const TileWork& tile, const DrawContext& draw, Funnel& counts, Cycle offered) {
    const Count stamps = tile.stamps->count;
    const Cycle start = std::max(slot_.next(), offered);
    if (HWY_LIKELY(streams_ && quad_->stream(tile, draw, counts, queue_.through(start)))) {
      slot_.run_until(start + stamps);
      return start + stamps - 1;
    }
    return step_through(tile, start);
  }

  // Counts what the tiles did, but for those that Hi-Z has rejected since they were worked out.
  HWY_INLINE void end_batch(std::span<TileWork* const> tiles, Funnel& counts) {
    const Count streamed = quad_->end_batch(tiles, counts);
    slot_.count_steps(streamed);
    queue_.pass_freely(streamed);
  }

  StageCounts take_counts() override {
    StageCounts counts;
    registers_.take_counts(counts);
    counts.items = 0;
    return counts += QueuedStage::take_counts();
  }

 private:
  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) override {
    const Tile& tile = *transfer.item;
    slot_.wake(transfer.cycle);
    extent_.narrow([&](auto extent) { send_stamps(extent, tile); });
    transfer.cycle = slot_.next() - 1;
  }

  template <class Extent>
  HWY_NOINLINE HWY_FLATTEN void send_stamps(Extent extent, const Tile& tile) {
    const Box& box = tile.box;
    const auto [width, height] = footprint_;
    const Coverage coverage(extent, *tile.triangle, pattern_, subpixel_bits_);
    Stamp stamp;
    stamp.triangle = tile.triangle;
    stamp.hint = tile.hint;
    EdgeValues row = tile.origin;
    for (stamp.y = align_down(box.y0, height); stamp.y < box.y1; stamp.y += height) {
      const LaneMask rows =
          lane_rows(std::max(box.y0 - stamp.y, 0), std::min(box.y1 - stamp.y, height));
      stamp.origin = row;
      for (stamp.x = align_down(box.x0, width); stamp.x < box.x1; stamp.x += width) {
        const LaneMask in_box =
            rows & lane_columns(std::max(box.x0 - stamp.x, 0), std::min(box.x1 - stamp.x, width));
        for (int sample = 0; sample < extent.samples; ++sample) {
          stamp.coverage[sample] =
              tile.inside ? in_box : in_box & ~coverage.outside(stamp.origin, sample);
        }
        issue(stamp, tile.inside ? 1 : passes_);
        stamp.origin = tile.triangle->step(stamp.origin, width << subpixel_bits_, 0);
      }
      row = tile.triangle->step(row, 0, height << subpixel_bits_);
    }
  }

  HWY_NOINLINE HWY_FLATTEN Cycle step_through(const TileWork& tile, Cycle start) {
    slot_.wake(start);
    for (const LaneMask lanes : std::span(tile.stamps->lanes).first(tile.stamps->count)) {
      const Cycle issued = slot_.issue(queue_.room());
      queue_.pass(issued, quad_->step(tile, lanes, queue_.through(issued)));
    }
    if (tile.covered != 0) quad_->end_steps(tile);
    return slot_.next() - 1;
  }

  HWY_INLINE void issue(const Stamp& stamp, int passes) {
    if (passes_ == 1) return send(stamp, slot_.issue(queue_.room()));
    for (int pass = 1; pass < passes; ++pass) {
      const Cycle issued = slot_.issue(registers_.room());
      registers_.pass(issued, registers_.due(issued));
    }
    const Cycle issued = slot_.issue(registers_.room());
    const Cycle queued = std::max(registers_.due(issued), queue_.room());
    registers_.pass(issued, queued);
    queue_.pass(queued, out.offer(stamp, issued, queue_.due(queued)));
  }

  Buffer registers_;
  int passes_;
  int subpixel_bits_;
  StampSize footprint_;
  AnyExtent extent_;
  Pixel tile_;
  QuadEmitter* quad_ = nullptr;
  bool streams_ = false;
  SamplePattern pattern_;
  SquareStamps stamps_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
