#include "model/pipeline/walker.h"

#include "model/pipeline/hiz.h"
#include "model/pipeline/traversal/registry.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/walker.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/edge_unit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class WalkerUnit final : public Walker {
 public:
  WalkerUnit(const sc_core::sc_module_name& name, const StageContext& context)
      : Walker(name, context),
        footprint_(context.machine.footprint()),
        subpixel_bits_(context.format.subpixel_bits) {}

  void begin_frame() override {
    hiz_ = out.unwatched_receiver<HiZ>();
    edge_ = (hiz_ != nullptr ? hiz_->out : out).unwatched_receiver<EdgeUnit>();
    if (edge_ != nullptr && !edge_->may_take_batches()) edge_ = nullptr;
  }

  void accept(std::span<Transfer<Region>> transfers) override {
    counts_ = transfers[0].item->triangle->counts;
    work_ = regions_.data();
    for (const Transfer<Region>& transfer : transfers) {
      walk(*transfer.item, transfer.cycle);
      ++work_;
    }
    send_tiles();
    for (std::size_t i = 0; i < transfers.size(); ++i) transfers[i].cycle = regions_[i].accepted;
  }

 private:
  void b_transport(Transfer<Region>& transfer, sc_core::sc_time& /*unused*/) override {
    accept({&transfer, 1});
  }

  HWY_INLINE void walk(const Region& region, Cycle offered) {
    region_ = &region;
    work_->edges.aim_at(region, footprint_, subpixel_bits_);
    work_->offered = offered;
    traversal_->run(*this);
    const int steps = std::exchange(steps_, 0);
    if (HWY_LIKELY(tiles_end_ != tiles_.data() && tiles_end_[-1].region == work_)) {
      tiles_end_[-1].steps_after = steps;
    } else {
      send_tiles();
      slot_.wake(offered);
      work_->accepted = slot_.step(std::max(steps, 1));
    }
  }

  HWY_NOINLINE void send_tiles() override {
    const std::span tiles(tiles_.data(), std::exchange(tiles_end_, tiles_.data()));
    if (tiles.empty()) return;
    const DrawContext& draw = *tiles[0].triangle->tag.draw;
    if (HWY_LIKELY(edge_ != nullptr && edge_->takes_batch(draw))) {
      return time_batch(tiles, work_out(tiles, draw), draw);
    }
    for (const TileWork& tile : tiles) prefetch(tile.box);
    take_steps(tiles, [&](const TileWork& tile, Cycle issued) {
      const EdgeValues origin = tile.region->edges.at(align_down(tile.box.x0, footprint_.width),
                                                      align_down(tile.box.y0, footprint_.height));
      return out.offer({tile.triangle, tile.box, origin, tile.inside, DepthHint::kTest}, issued,
                       queue_.due(issued));
    });
  }

  // Returns the tiles that are not hidden yet.
  HWY_NOINLINE HWY_FLATTEN std::span<TileWork*> work_out(std::span<TileWork> tiles, const DrawContext& draw) {
    std::size_t count = 0;
    if (hiz_ != nullptr) {
      count = hiz_->work_out(tiles, draw, shown_.data());
    } else {
      for (TileWork& tile : tiles) {
        tile.hidden = false;
        tile.hint = DepthHint::kTest;
        shown_[count++] = &tile;
      }
    }
    edge_->work_out({shown_.data(), count}, draw, *store_);
    return {shown_.data(), count};
  }

  HWY_NOINLINE HWY_FLATTEN void time_batch(std::span<TileWork> tiles, std::span<TileWork*> shown, const DrawContext& draw) {
    EdgeUnit& edge = *edge_;
    Funnel& counts = *counts_;
    take_steps(tiles, [&](TileWork& tile, Cycle issued) HWY_ATTR {
      const auto to_edge = [&](Cycle offered) HWY_ATTR { return edge.accept(tile, draw, counts, offered); };
      const Cycle offered = queue_.through(issued);
      return HWY_LIKELY(hiz_ != nullptr) ? hiz_->accept(tile, draw, counts, offered, to_edge) : to_edge(offered);
    });
    edge.end_batch(shown, counts);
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
  EdgeUnit* edge_ = nullptr;  // If it may take batches.
  std::array<RegionWork, kBatchRegions> regions_{};
  std::array<TileWork*, kBatchTiles> shown_{};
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
