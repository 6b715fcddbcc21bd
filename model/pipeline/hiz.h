#pragma once

#include <limits>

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

  // Returns the cycle of its step. It sets the tile's hint.
  [[gnu::always_inline]] Cycle accept(Tile& tile, Cycle offered) {
    const DrawContext& draw = *tile.triangle->tag.draw;
    slot_.wake(offered);
    if (&draw != draw_) [[unlikely]] {
      change_draw(draw);
    }
    const Cycle issued = slot_.issue(queue_.room());
    if (must_advance_) [[unlikely]] {
      out.advance(issued);
    }
    apply_updates(issued);

    DepthRange& stored = bounds_[bounds_.tile_of(tile.box.x0, tile.box.y0)];
    const DepthRange incoming = knows_depth_ ? range_in(tile) : kAnyDepth;
    const bool less = incoming.low < stored.high;
    const bool equal = (incoming.low <= stored.high) & (incoming.high >= stored.low);
    const bool greater = incoming.high > stored.low;
    const Verdict verdict = verdicts_[int{less} + 2 * int{equal} + 4 * int{greater}];
    if (verdict == Verdict::kReject) {
      ++tile.triangle->counts->hiz_rejected;
      return issued;
    }
    if (verdict == Verdict::kAccept) {
      ++tile.triangle->counts->hiz_accepted;
      const bool overwrites = tile.inside & draw.state.depth_write &
                              (std::min(tile.box.width(), tile.box.height()) == overwrite_side_);
      tile.hint = overwrites ? DepthHint::kOverwrites : DepthHint::kAllPass;
    }
    if (includes(draw.motion, DepthMotion::kDown)) stored.low = std::min(stored.low, incoming.low);
    if (includes(draw.motion, DepthMotion::kUp)) stored.high = std::max(stored.high, incoming.high);
    send(tile, issued);
    return issued;
  }

 private:
  enum class Verdict : std::uint8_t { kReject, kTest, kAccept };
  static constexpr DepthRange kAnyDepth{0, std::numeric_limits<DepthCode>::max()};

  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& unused) override;
  Cycle drain(Cycle cycle) override;
  void change_draw(const DrawContext& draw);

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

  [[gnu::always_inline]] DepthRange range_in(const Tile& tile) const {
    const DepthEstimate& e = tile.triangle->depth.estimate;
    const Box& box = tile.box;
    const double level = e.level + e.slope_x * (box.x0 + box.x1) + e.slope_y * (box.y0 + box.y1);
    const double radius =
        e.radius + std::abs(e.slope_x) * box.width() + std::abs(e.slope_y) * box.height();
    const auto code = [&](double value) {
      const double held = std::min(e.high, std::max(e.low, value));
      return float_depth_ ? std::bit_cast<DepthCode>(static_cast<float>(held))
                          : static_cast<DepthCode>(held);
    };
    return {code(level - radius), code(level + radius)};
  }

  TileBounds& bounds_;
  Feedback<BoundsUpdate>& updates_;
  bool float_depth_;
  Pixel overwrite_side_;  // A box this size holds whole cache lines; 0 if none does.
  bool must_advance_;
  DepthMotion motion_ = DepthMotion::kNone;

  const DrawContext* draw_ = nullptr;
  bool knows_depth_ = false;
  std::array<Verdict, 8> verdicts_{};  // By the relations that are possible, as a DepthTest's bits.
};

}  // namespace rastersim
