// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EDGE_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EDGE_TILES_INL_H
#undef RASTERSIM_EDGE_TILES_INL_H
#else
#define RASTERSIM_EDGE_TILES_INL_H
#endif

#include "model/pipeline/batch/quad_tiles-inl.h"
#include "model/pipeline/edge_unit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The edge unit, which can also take a batch's tiles. Each lies in one square, and has one sample.
class BatchEdgeUnit final : public EdgeUnit {
 public:
  BatchEdgeUnit(const sc_core::sc_module_name& name, const StageContext& context)
      : EdgeUnit(name, context.format, context.machine),
        store_(context.store),
        subpixel_bits_(context.format.subpixel_bits),
        sample_(context.format.sample_position(0)),
        tile_(context.machine.leaf_tile()),
        tile_stamps_(tile_ * tile_ / context.machine.footprint().pixels()),
        stamps_(context.machine.footprint()) {}

  // Whether it may take any in the frame that is about to start, and whether one of this draw now.
  bool may_take_batches() {
    quad_ = out.unwatched_receiver<BatchQuadEmitter>();
    if (quad_ == nullptr || tile_ > 8 || !quad_->may_take_batches()) return false;
    streams_ = tile_stamps_ <= kBurst && quad_->may_stream();
    return true;
  }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const { return quad_->takes_batch(draw); }

  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw) {
    covering_.resize(std::max(covering_.size(), tiles.size()));
    TileWork** const covering = covering_.data();
    std::size_t count = 0;
    for (TileWork* const tile : tiles) {
      cover(*tile);
      covering[count] = tile;
      count += tile->covered != 0 ? 1 : 0;
    }
    if (count > 0) quad_->work_out({covering, count}, draw, streams_);
  }

  // The tile's steps. Returns the cycle of acceptance.
  HWY_INLINE Cycle accept(const TileWork& tile, const DrawContext& draw, Funnel& counts,
                          Cycle offered) {
    const Count stamps = tile.stamps->count;
    const Cycle start = std::max(slot_.next(), offered);
    if (HWY_LIKELY(streams_ && quad_->stream(tile, draw, counts, queue_.through(start)))) {
      slot_.run_until(start + stamps);
      return start + stamps - 1;
    }
    return step_through(tile, start);
  }

  // Counts what the tiles that were worked out have done.
  HWY_INLINE void end_batch(std::span<TileWork* const> tiles, Funnel& counts) {
    const Count streamed = quad_->end_batch(tiles, counts);
    slot_.count_steps(streamed);
    queue_.pass_freely(streamed);
  }

 private:
  // All of the tile's stamps at once. The later stages' results are set to those of an empty tile.
  HWY_INLINE void cover(TileWork& tile) const {
    const Pixel x = align_down(tile.box.x0, 8);
    const Pixel y = align_down(tile.box.y0, 8);
    const int square = store_->values.place_of(x, y).square;
    store_->prefetch(square, 1);
    const SamplePosition first{(x << subpixel_bits_) + sample_.x,
                               (y << subpixel_bits_) + sample_.y};
    auto [covered, stamps] = stamps_.touched(tile.box);
    if (!tile.inside) {
      const EdgeValues values = tile.region->edges.biased_at(first.x, first.y);
      covered &= ~EdgeRamps(*tile.triangle).negative(narrowed(values, subpixel_bits_), kMaxLanes);
    }
    tile.square = square;
    tile.first_sample = first;
    tile.stamps = stamps;
    tile.covered = covered;
    tile.passed = 0;
    tile.groups = &kSelections.front();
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

  const DepthStore* store_;
  int subpixel_bits_;
  SamplePosition sample_;
  Pixel tile_;
  int tile_stamps_;
  BatchQuadEmitter* quad_ = nullptr;
  bool streams_ = false;
  std::vector<TileWork*> covering_;  // The batch's tiles that are not empty.
  SquareStamps stamps_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
