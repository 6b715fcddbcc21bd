#pragma once

#include <limits>
#include <span>

#include "model/pipeline/batch/tile_work.h"
#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/link/feedback.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {

// Compares a triangle's depth range in a tile with the tile's bounds, a tile a cycle. It drops the
// tile if no sample can pass, and marks it if all must.
//
// Bounds from the depth test arrive late. So Hi-Z itself widens a tile's bounds for all that it
// passes, and drains the engine before depth starts to move another way.
class HiZ final : public QueuedStage<Tile, Tile> {
 public:
  // `later_stages_hold` says that one of them may keep items until it is told to advance.
  HiZ(const sc_core::sc_module_name& name, const StageContext& context, TileBounds& bounds,
      Feedback<BoundsUpdate>& updates, bool later_stages_hold);

  // Works out a batch. Lists in `shown` the tiles that are not hidden already, and returns how
  // many. Bounds that come later are only tighter, unless the draw moves depth both ways.
  [[gnu::always_inline]] std::size_t work_out(std::span<TileWork> tiles, const DrawContext& draw,
                                              TileWork** shown) {
    apply_updates(slot_.next());
    const unsigned passing =
        draw.motion == DepthMotion::kEither ? ~0U : static_cast<unsigned>(draw.state.depth_test);
    std::size_t count = 0;
    for (TileWork& tile : tiles) {
      tile.index = bounds_.tile_of(tile.box.x0, tile.box.y0);
      tile.depths = tile.triangle->depth.estimate.range_in(tile.box, float_depth_);
      const bool may_pass = (relations(tile.depths, bounds_[tile.index]) & passing) != 0;
      tile.hidden = !may_pass;
      shown[count] = &tile;
      count += may_pass ? 1 : 0;
    }
    return count;
  }

  // Its step for a tile of a batch. `offer` returns the cycle in which the edge unit accepts it.
  template <class Offer>
  [[gnu::always_inline]] Cycle accept(TileWork& tile, const DrawContext& draw, Funnel& counts,
                                      Cycle offered, Offer offer) {
    const Cycle issued = step(draw, offered);
    if (tile.hidden) {
      ++counts.hiz_rejected;
      return issued;
    }
    // While a draw writes, updates bear only on rejection, which a sample that passes rules out.
    if (tile.passed == 0 || draw.motion == DepthMotion::kNone) apply_updates(issued);
    if (passes(tile, draw, counts)) [[likely]] {
      queue_.pass(issued, offer(queue_.through(issued)));
    }
    return issued;
  }

 private:
  enum class Verdict : std::uint8_t { kReject, kTest, kAccept };
  static constexpr DepthRange kAnyDepth{0, std::numeric_limits<DepthCode>::max()};

  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& unused) override;
  Cycle drain(Cycle cycle) override;
  void change_draw(const DrawContext& draw);

  [[gnu::always_inline]] Cycle step(const DrawContext& draw, Cycle offered) {
    slot_.wake(offered);
    if (&draw != draw_) [[unlikely]] {
      change_draw(draw);
    }
    return slot_.issue(queue_.room());
  }

  // Those that an incoming depth may have to a stored one, as a DepthTest's bits.
  [[gnu::always_inline]] static unsigned relations(DepthRange incoming, DepthRange stored) {
    const auto negative = [](DepthCode value) { return static_cast<unsigned>(value) >> 31; };
    const DepthCode under = incoming.low - stored.high;
    const DepthCode over = stored.low - incoming.high;
    return negative(under) + 2 * negative(std::max(under, over) - 1) + 4 * negative(over);
  }

  // Counts the verdict, and sets the hint of a tile that passes.
  [[gnu::always_inline]] bool passes(TileWork& tile, const DrawContext& draw, Funnel& counts) {
    DepthRange& stored = bounds_[tile.index];
    const Verdict verdict = verdicts_[relations(tile.depths, stored)];
    if (verdict == Verdict::kReject) [[unlikely]] {
      ++counts.hiz_rejected;
      tile.hidden = true;
      return false;
    }
    const bool overwrites = tile.inside && draw.state.depth_write &&
                            std::min(tile.box.width(), tile.box.height()) == overwrite_side_;
    static constexpr std::array kHints{DepthHint::kTest, DepthHint::kAllPass,
                                       DepthHint::kOverwrites};
    const int accepted = verdict == Verdict::kAccept ? 1 : 0;
    counts.hiz_accepted += accepted;
    tile.hint = kHints[accepted + (accepted & int{overwrites})];
    if (includes(draw.motion, DepthMotion::kDown))
      stored.low = std::min(stored.low, tile.depths.low);
    if (includes(draw.motion, DepthMotion::kUp))
      stored.high = std::max(stored.high, tile.depths.high);
    return true;
  }

  // Returns the latest due cycle among them.
  [[gnu::always_inline]] Cycle apply_updates(Cycle until) {
    Cycle last = 0;
    updates_.deliver(until, [&](Cycle due, const BoundsUpdate& update) {
      DepthRange& stored = bounds_[update.tile];
      stored = {std::max(stored.low, update.range.low), std::min(stored.high, update.range.high)};
      last = std::max(last, due);
    });
    return last;
  }

  TileBounds& bounds_;
  Feedback<BoundsUpdate>& updates_;
  bool float_depth_;
  Pixel overwrite_side_;  // A box this size holds whole cache lines; 0 if none does.
  bool must_advance_;
  DepthMotion motion_ = DepthMotion::kNone;

  const DrawContext* draw_ = nullptr;
  bool knows_depth_ = false;
  std::array<Verdict, 8> verdicts_{};  // By the relations that are possible.
};

}  // namespace rastersim
