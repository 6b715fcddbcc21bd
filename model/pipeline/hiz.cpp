#include "model/pipeline/hiz.h"

namespace rastersim {
namespace {

constexpr Cycle kEver = std::numeric_limits<Cycle>::max();

}  // namespace

HiZ::HiZ(const sc_core::sc_module_name& name, const StageContext& context, TileBounds& bounds,
         Feedback<BoundsUpdate>& updates, bool later_stages_hold)
    : QueuedStage(name, Buffer::of_stage(context.machine.hiz.size)),
      bounds_(bounds),
      updates_(updates),
      float_depth_(context.format.depth_format == DepthFormat::kD32f),
      overwrite_side_(context.machine.leaf_tile()),
      must_advance_(later_stages_hold) {
  if (overwrite_side_ * overwrite_side_ * context.format.samples < kLineSamples)
    overwrite_side_ = 0;
}

void HiZ::b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) {
  const Tile& tile = *transfer.item;
  const DrawContext& draw = *tile.triangle->tag.draw;
  const Cycle issued = transfer.cycle = step(draw, transfer.cycle);
  if (must_advance_) out.advance(issued);
  TileWork work;
  work.box = tile.box;
  work.inside = tile.inside;
  work.index = bounds_.tile_of(tile.box.x0, tile.box.y0);
  work.depths =
      knows_depth_ ? tile.triangle->depth.estimate.range_in(tile.box, float_depth_) : kAnyDepth;
  apply_updates(issued);
  if (passes(work, draw, *tile.triangle->counts)) {
    send({tile.triangle, tile.box, tile.origin, tile.inside, work.hint}, issued);
  }
}

void HiZ::change_draw(const DrawContext& draw) {
  draw_ = &draw;
  const Shader shader = draw.state.shader;
  must_advance_ |= shader != Shader::kPlain;  // Late tests are held too.
  knows_depth_ = shader != Shader::kWritesDepth;

  const auto passing = static_cast<unsigned>(draw.state.depth_test);
  for (unsigned possible = 0; possible < verdicts_.size(); ++possible) {
    verdicts_[possible] = Verdict::kTest;
    if ((possible & ~passing) == 0 && shader == Shader::kPlain)
      verdicts_[possible] = Verdict::kAccept;
    if ((possible & passing) == 0 && knows_depth_) verdicts_[possible] = Verdict::kReject;
  }

  if (draw.motion == DepthMotion::kNone) return;
  if (motion_ != DepthMotion::kNone && motion_ != draw.motion) {
    const Cycle empty = QueuedStage::drain(slot_.next());
    slot_.wait(std::max(empty, apply_updates(kEver)), Stall::kOrder);
  }
  motion_ = draw.motion;
}

// Ends a pass, after which the bounds are cleared.
Cycle HiZ::drain(Cycle cycle) {
  cycle = QueuedStage::drain(cycle);
  apply_updates(kEver);
  motion_ = DepthMotion::kNone;
  draw_ = nullptr;
  return cycle;
}

}  // namespace rastersim
