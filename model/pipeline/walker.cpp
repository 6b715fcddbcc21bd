#include "model/pipeline/walker.h"

#include "model/pipeline/hiz.h"
#include "model/pipeline/traversal/registry.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/walker.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/batch/edge_tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Has the traversal list a batch's tiles, and then takes their steps. If the later stages take the
// batch, they work it out first; otherwise each tile goes through the socket.
class WalkerUnit final : public Walker {
 public:
  WalkerUnit(const sc_core::sc_module_name& name, const StageContext& context)
      : Walker(name, context),
        footprint_(context.machine.footprint()),
        subpixel_bits_(context.format.subpixel_bits) {}

  void begin_frame() override {
    hiz_ = out.unwatched_receiver<HiZ>();
    edge_ = (hiz_ != nullptr ? hiz_->out : out).unwatched_receiver<BatchEdgeUnit>();
    if (edge_ != nullptr && !edge_->may_take_batches()) edge_ = nullptr;
  }

  void accept(std::span<Transfer<Region>> transfers) override {
    work_ = regions_.data();
    for (const Transfer<Region>& transfer : transfers) {
      work_->offered = transfer.cycle;
      if (HWY_UNLIKELY(!walk(*transfer.item))) {
        send_tiles();
        step_without_tiles(*work_);
      }
      ++work_;
    }
    send_tiles();
    for (std::size_t i = 0; i < transfers.size(); ++i) transfers[i].cycle = regions_[i].accepted;
  }

  bool foresee(const Region& region) override {
    const Triangle& triangle = *region.triangle;
    const bool joins = foreseen_ == 0 ? takes_batch(*triangle.tag.draw)
                                      : triangle.counts == counts_ && foreseen_ < kBatchRegions &&
                                            tiles().size() < kBatchTiles / 2;
    if (!joins || std::max(region.box.width(), region.box.height()) > kWidestForeseen) return false;
    work_ = &regions_[foreseen_++];
    walk(region);
    work_->tiles_end = tiles().size();
    return true;
  }

  Cycle accept_foreseen(Cycle offered) override {
    const DrawContext& draw = *regions_[accepted_].edges.triangle().tag.draw;
    if (accepted_ == 0) work_out(draw);
    const std::size_t first = accepted_ == 0 ? 0 : regions_[accepted_ - 1].tiles_end;
    RegionWork& region = regions_[accepted_++];
    region.offered = offered;
    if (HWY_LIKELY(first < region.tiles_end)) {
      time_batch({&tiles_[first], region.tiles_end - first}, draw);
    } else {
      step_without_tiles(region);
    }
    if (accepted_ == foreseen_) {
      end_batch();
      accepted_ = foreseen_ = 0;
    }
    return region.accepted;
  }

 private:
  // A foreseen region's tiles are all kept until its offer.
  static constexpr Pixel kWidestForeseen = 64;

  void b_transport(Transfer<Region>& transfer, sc_core::sc_time& /*unused*/) override {
    accept({&transfer, 1});
  }

  std::span<TileWork> tiles() { return {tiles_.data(), tiles_end_}; }

  // Returns whether the batch has any of its tiles.
  HWY_INLINE bool walk(const Region& region) {
    region_ = &region;
    counts_ = region.triangle->counts;
    work_->edges.aim_at(region, footprint_, subpixel_bits_);
    traversal_->run(*this);
    const bool has_tiles = tiles_end_ != tiles_.data() && tiles_end_[-1].region == work_;
    (HWY_LIKELY(has_tiles) ? tiles_end_[-1].steps_after : work_->steps) = std::exchange(steps_, 0);
    return has_tiles;
  }

  void step_without_tiles(RegionWork& region) {
    slot_.wake(region.offered);
    region.accepted = slot_.step(std::max(region.steps, 1));
  }

  void make_room() override {
    if (foreseen_ == 0) return send_tiles();
    const std::size_t count = tiles_.size();
    tiles_.resize(2 * count);
    tiles_end_ = &tiles_[count];
    shown_.resize(tiles_.size());
  }

  bool takes_batch(const DrawContext& draw) const {
    return edge_ != nullptr && edge_->takes_batch(draw);
  }

  HWY_NOINLINE void send_tiles() {
    if (tiles().empty()) return;
    const DrawContext& draw = *tiles_[0].triangle->tag.draw;
    if (HWY_LIKELY(takes_batch(draw))) {
      work_out(draw);
      time_batch(tiles(), draw);
      return end_batch();
    }
    take_steps(tiles(), [&](const TileWork& tile, Cycle issued) {
      if (&tile + 1 != tiles_end_) prefetch((&tile)[1].box);
      const EdgeValues origin = tile.region->edges.at(align_down(tile.box.x0, footprint_.width),
                                                      align_down(tile.box.y0, footprint_.height));
      return out.offer({tile.triangle, tile.box, origin, tile.inside, DepthHint::kTest}, issued,
                       queue_.due(issued));
    });
    tiles_end_ = tiles_.data();
  }

  HWY_NOINLINE HWY_FLATTEN void work_out(const DrawContext& draw) {
    if (hiz_ != nullptr) {
      shown_count_ = hiz_->work_out(tiles(), draw, shown_.data());
    } else {
      shown_count_ = 0;
      for (TileWork& tile : tiles()) {
        tile.hidden = false;
        tile.hint = DepthHint::kTest;
        shown_[shown_count_++] = &tile;
      }
    }
    edge_->work_out({shown_.data(), shown_count_}, draw);
  }

  HWY_NOINLINE HWY_FLATTEN void time_batch(std::span<TileWork> tiles, const DrawContext& draw) {
    BatchEdgeUnit& edge = *edge_;
    Funnel& counts = *counts_;
    take_steps(tiles, [&](TileWork& tile, Cycle issued) HWY_ATTR {
      const auto to_edge = [&](Cycle offered)
                               HWY_ATTR { return edge.accept(tile, draw, counts, offered); };
      const Cycle offered = queue_.through(issued);
      return HWY_LIKELY(hiz_ != nullptr) ? hiz_->accept(tile, draw, counts, offered, to_edge)
                                         : to_edge(offered);
    });
  }

  HWY_INLINE void end_batch() {
    edge_->end_batch({shown_.data(), shown_count_}, *counts_);
    tiles_end_ = tiles_.data();
  }

  // `offer` returns the cycle in which the next stage accepts a tile.
  template <class Offer>
  HWY_INLINE void take_steps(std::span<TileWork> tiles, Offer offer) {
    Count inside = 0;
    for (TileWork& tile : tiles) {
      inside += tile.inside ? 1 : 0;
      slot_.wake(tile.region->offered);
      slot_.step(tile.steps_before);
      const Cycle issued = slot_.issue(queue_.room());
      tile.region->accepted = slot_.step(tile.steps_after);
      queue_.pass(issued, offer(tile, issued));
    }
    counts_->tiles_emitted += std::ssize(tiles);
    counts_->tiles_inside += inside;
  }

  StampSize footprint_;
  int subpixel_bits_;
  HiZ* hiz_ = nullptr;
  BatchEdgeUnit* edge_ = nullptr;  // If it may take batches.
  std::array<RegionWork, kBatchRegions> regions_{};
  int foreseen_ = 0;
  int accepted_ = 0;  // Of the foreseen.

  // The batch's tiles that Hi-Z was not sure to reject.
  std::vector<TileWork*> shown_ = std::vector<TileWork*>(kBatchTiles);
  std::size_t shown_count_ = 0;
};

Walker* new_walker(const char* name, const StageContext& context) {
  return new WalkerUnit(name, context);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

Walker::Walker(const sc_core::sc_module_name& name, const StageContext& context)
    : Walk(name, context), traversal_(make_traversal(context.format, context.machine)) {}

HWY_EXPORT(new_walker);

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context) {
  return std::unique_ptr<Walker>(HWY_DYNAMIC_DISPATCH(new_walker)(name, context));
}

}  // namespace rastersim
#endif
