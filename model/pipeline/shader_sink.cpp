#include "model/pipeline/shader_sink.h"

namespace rastersim {

ShaderSink::ShaderSink(const sc_core::sc_module_name& name, const StageContext& context,
                       Latencies& latencies, ShaderExits& exits)
    : Stage(name),
      settings_(context.machine.shader),
      latencies_(latencies),
      exits_(exits),
      warps_(Buffer::fifo(settings_.quads_in_flight / settings_.warp_quads)),
      members_(settings_.warp_quads),
      next_member_(members_.data()) {}

StageCounts ShaderSink::take_counts() {
  StageCounts counts = slot_.take_counts();
  warps_.take_counts(counts);
  return counts;
}

void ShaderSink::b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& /*unused*/) {
  const ShaderGroup& group = *transfer.item;
  transfer.cycle = accept(*group.stamp->triangle, group.quads, group.emitted, transfer.cycle,
                          log_ != nullptr ? &group : nullptr);
}

void ShaderSink::change_draw(const DrawContext& draw, Cycle cycle) {
  close_early(cycle);
  draw_ = &draw;
  warp_cycles_ = divide_up(Cycle{draw.state.cycles_per_quad} * settings_.warp_quads,
                           Cycle{settings_.quads_per_cycle});
  reports_exits_ = log_ != nullptr || draw.state.shader != Shader::kPlain;
}

// Sends the open warp, if there is one, by `cycle` or at its timeout.
void ShaderSink::close_early(Cycle cycle) {
  if (room_ > 0) launch(std::min(cycle, timeout_), false);
}

void ShaderSink::report_exits(Cycle exit, bool last_group_goes_on) {
  if (draw_->state.shader != Shader::kPlain) {
    const auto groups = next_member_ - members_.data() - (last_group_goes_on ? 1 : 0);
    for (int i = 0; i < groups; ++i) exits_.post(exit, {});
  }
  const Cycle launched = exit - settings_.latency + 1 - warp_cycles_;
  for (const WatchedMember& member : watched_) {
    log_->handoff(StageId::kExit, engine_, member.tag, member.box, member.lanes,
                  {launched, exit, exit});
  }
  watched_.clear();
}

void ShaderSink::watch_member(const ShaderGroup& group, int skipped, int quads) {
  const auto without_first = [](LaneMask heads, int count) {
    for (int i = 0; i < count; ++i) heads &= heads - 1;
    return heads;
  };
  const LaneMask heads = without_first(quad_heads(group.lanes), skipped);
  const Stamp& stamp = *group.stamp;
  watched_.push_back({stamp.triangle->tag, log_->footprint_at(stamp.x, stamp.y),
                      whole_quads(heads ^ without_first(heads, quads))});
}

void ShaderSink::advance(Cycle cycle) {
  if (cycle > timeout_) close_early(cycle);
}

Cycle ShaderSink::drain(Cycle cycle) {
  close_early(kNever);
  draw_ = nullptr;
  return std::max(cycle, warps_.empty_at());
}

}  // namespace rastersim
