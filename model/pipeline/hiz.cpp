#include "model/pipeline/hiz.h"

#include <limits>

#include "model/pipeline/sample_pattern.h"

namespace rastersim {
namespace {

// The bits of a DepthTest.
constexpr unsigned kLess = 1;
constexpr unsigned kEqual = 2;
constexpr unsigned kGreater = 4;

unsigned possible_relations(DepthRange incoming, DepthRange stored) {
  const bool overlap = (incoming.low <= stored.high) & (incoming.high >= stored.low);
  return kLess * unsigned{incoming.low < stored.high} | kEqual * unsigned{overlap} |
         kGreater * unsigned{incoming.high > stored.low};
}

}  // namespace

HiZ::HiZ(const sc_core::sc_module_name& name, const StageContext& context, TileBounds& bounds,
         Feedback<BoundsUpdate>& updates, bool later_stages_hold)
    : QueuedStage(name, Buffer::of_stage(context.machine.hiz.size)),
      bounds_(bounds),
      updates_(updates),
      format_(context.format.depth_format),
      overwrite_side_(context.machine.leaf_tile()),
      must_advance_(later_stages_hold) {
  const SamplePattern pattern(context.format);
  const double pixel = context.format.pixel_size();
  sample_extent_ = {pattern.low.x / pixel, pattern.low.y / pixel, pattern.high.x / pixel - 1,
                    pattern.high.y / pixel - 1};
  if (overwrite_side_ * overwrite_side_ * pattern.count < kLineSamples) overwrite_side_ = 0;
}

void HiZ::b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) {
  Tile tile = *transfer.item;
  const DrawContext& draw = *tile.triangle->tag.draw;
  const Shader shader = draw.state.shader;
  slot_.wake(transfer.cycle);
  if (draw.motion != motion_ && draw.motion != DepthMotion::kNone) change_motion(draw.motion);
  const Cycle issued = transfer.cycle = slot_.issue(queue_.room());

  must_advance_ |= shader != Shader::kPlain;  // Late tests are held too.
  if (must_advance_) out.advance(issued);
  apply_updates(issued);

  DepthRange& stored = bounds_[bounds_.tile_of(tile.box.x0, tile.box.y0)];
  const auto test = static_cast<unsigned>(draw.state.depth_test);
  DepthRange incoming{0, max_depth_code(format_)};
  if (shader != Shader::kWritesDepth) {
    incoming = range_in(tile);
    const unsigned possible = possible_relations(incoming, stored);
    if ((possible & test) == 0) {
      ++tile.triangle->counts->hiz_rejected;
      return;
    }
    const bool accept = ((possible & ~test) == 0) & (shader == Shader::kPlain);
    const bool overwrite = accept & tile.inside & draw.state.depth_write &
                           (tile.box.width() == overwrite_side_) &
                           (tile.box.height() == overwrite_side_);
    tile.hint = static_cast<DepthHint>(int{accept} + int{overwrite});
    tile.triangle->counts->hiz_accepted += int{accept};
  }
  const auto motion = static_cast<unsigned>(draw.motion);
  if ((motion & kLess) != 0) stored.low = std::min(stored.low, incoming.low);
  if ((motion & kGreater) != 0) stored.high = std::max(stored.high, incoming.high);
  send(tile, issued);
}

void HiZ::change_motion(DepthMotion motion) {
  if (motion_ != DepthMotion::kNone) {
    const Cycle empty = QueuedStage::drain(slot_.next());
    slot_.wait(std::max(empty, apply_updates(std::numeric_limits<Cycle>::max())), Stall::kOrder);
  }
  motion_ = motion;
}

// Ends a pass, after which the bounds are cleared.
Cycle HiZ::drain(Cycle cycle) {
  cycle = QueuedStage::drain(cycle);
  apply_updates(std::numeric_limits<Cycle>::max());
  motion_ = DepthMotion::kNone;
  return cycle;
}

// Returns the due cycle of the last update.
inline Cycle HiZ::apply_updates(Cycle until) {
  Cycle last = 0;
  updates_.deliver(until, [&](Cycle due, const BoundsUpdate& update) {
    DepthRange& stored = bounds_[update.tile];
    stored = {std::max(stored.low, update.range.low), std::min(stored.high, update.range.high)};
    last = std::max(last, due);
  });
  return last;
}

inline DepthRange HiZ::range_in(const Tile& tile) const {
  const DepthPlane& plane = tile.triangle->depth;
  const double left = plane.slope_x * (tile.box.x0 + sample_extent_[0]);
  const double top = plane.slope_y * (tile.box.y0 + sample_extent_[1]);
  const double right = plane.slope_x * (tile.box.x1 + sample_extent_[2]);
  const double bottom = plane.slope_y * (tile.box.y1 + sample_extent_[3]);
  const double low = plane.level - plane.error + std::min(left, right) + std::min(top, bottom);
  const double high = plane.level + plane.error + std::max(left, right) + std::max(top, bottom);
  const auto code = [&](double z) {
    return std::min(std::max(encode_depth(z, format_), plane.range.low), plane.range.high);
  };
  return {code(low), code(high)};
}

}  // namespace rastersim
