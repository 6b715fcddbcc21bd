#pragma once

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

 private:
  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& unused) override;
  Cycle drain(Cycle cycle) override;

  void change_motion(DepthMotion motion);
  Cycle apply_updates(Cycle until);
  DepthRange range_in(const Tile& tile) const;

  TileBounds& bounds_;
  Feedback<BoundsUpdate>& updates_;
  DepthFormat format_;
  std::array<double, 4> sample_extent_{};  // From a box's sides to its outermost samples.
  Pixel overwrite_side_;  // A box this size holds whole cache lines; 0 if none does.
  bool must_advance_;
  DepthMotion motion_ = DepthMotion::kNone;
};

}  // namespace rastersim
