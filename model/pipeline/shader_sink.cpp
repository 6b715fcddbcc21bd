#include "model/pipeline/shader_sink.h"

namespace rastersim {

ShaderSink::ShaderSink(const sc_core::sc_module_name& name, const StageContext& context,
                       Latencies& latencies, ShaderExits& exits)
    : Stage(name),
      settings_(context.machine.shader),
      latencies_(latencies),
      exits_(exits),
      warps_(Buffer::fifo(settings_.quads_in_flight / settings_.warp_quads)),
      members_(settings_.warp_quads) {}

StageCounts ShaderSink::take_counts() {
  StageCounts counts = slot_.take_counts();
  warps_.take_counts(counts);
  return counts;
}

void ShaderSink::b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& /*unused*/) {
  const ShaderGroup& group = *transfer.item;
  const Triangle& triangle = *group.stamp->triangle;
  Cycle cycle = transfer.cycle;
  const Cycle timeout = opened_ + settings_.timeout;
  if ((room_ > 0) & ((cycle > timeout) | (triangle.tag.draw != draw_))) {
    launch(std::min(cycle, timeout), false);
  }
  int waiting = group.quads;
  do {
    if (room_ == 0) cycle = open_warp(triangle, cycle);
    const int quads = std::min(waiting, room_);
    members_[member_count_++] = {triangle.tag.id, quads, triangle.tag.entered, group.emitted};
    if (log_ != nullptr) watch_member(group, group.quads - waiting, quads);
    waiting -= quads;
    room_ -= quads;
    if (room_ == 0) launch(cycle, waiting > 0);
  } while (waiting > 0);
  transfer.cycle = cycle;
}

// Returns the cycle in which there is room for it.
inline Cycle ShaderSink::open_warp(const Triangle& triangle, Cycle cycle) {
  slot_.wake(cycle);
  opened_ = std::max(cycle, warps_.room());
  slot_.wait(opened_, Stall::kLimit);
  room_ = settings_.warp_quads;
  ++triangle.counts->warps;
  draw_ = triangle.tag.draw;
  if (draw_->state.cycles_per_quad != cycles_per_quad_) {
    cycles_per_quad_ = draw_->state.cycles_per_quad;
    warp_cycles_ =
        divide_up(Cycle{cycles_per_quad_} * settings_.warp_quads, Cycle{settings_.quads_per_cycle});
  }
  return opened_;
}

[[gnu::always_inline]] inline void ShaderSink::launch(Cycle closed, bool last_group_goes_on) {
  slot_.wake(closed + 1);
  const Cycle launched = slot_.next();
  const Cycle exit = slot_.step(warp_cycles_) + settings_.latency;
  warps_.pass(opened_, exit);
  for (const Member& member : std::span(members_.data(), member_count_)) {
    latencies_.note_exit(member.triangle, exit - member.entered, member.quads,
                         exit - member.emitted);
  }
  if (draw_->state.shader != Shader::kPlain) {
    for (int i = last_group_goes_on ? 1 : 0; i < member_count_; ++i) exits_.post(exit, {});
  }
  if (log_ != nullptr) {
    for (const WatchedMember& member : watched_) {
      log_->handoff(StageId::kExit, engine_, member.tag, member.box, member.lanes,
                    {launched, exit, exit});
    }
    watched_.clear();
  }
  member_count_ = room_ = 0;
}

[[gnu::noinline]] void ShaderSink::watch_member(const ShaderGroup& group, int skipped, int quads) {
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
  const Cycle timeout = opened_ + settings_.timeout;
  if (room_ > 0 && cycle > timeout) launch(timeout, false);
}

Cycle ShaderSink::drain(Cycle cycle) {
  advance(opened_ + settings_.timeout + 1);
  return std::max(cycle, warps_.empty_at());
}

}  // namespace rastersim
