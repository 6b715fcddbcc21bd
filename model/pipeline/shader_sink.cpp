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
      next_member_(members_.data()),
      room_(settings_.warp_quads) {}

StageCounts ShaderSink::take_counts() {
  StageCounts counts = slot_.take_counts();
  warps_.take_counts(counts);
  return counts;
}

void ShaderSink::b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& /*unused*/) {
  const ShaderGroup& group = *transfer.item;
  const Stamp& stamp = *group.stamp;
  if (log_ != nullptr) {
    watched_.push_back(
        {stamp.triangle->tag, log_->footprint_at(stamp.x, stamp.y), quad_heads(group.lanes)});
  }
  transfer.cycle = accept(*stamp.triangle, group.quads, group.emitted, transfer.cycle);
}

// Returns the cycle in which a warp can take the triangle's quads.
Cycle ShaderSink::find_warp(const Triangle& triangle, Cycle cycle) {
  if (triangle.counts != counts_ || cycle > timeout_) close_early(cycle);
  if (triangle.counts != counts_) {
    const DrawState& state = triangle.tag.draw->state;
    counts_ = triangle.counts;
    warp_cycles_ = divide_up(Cycle{state.cycles_per_quad} * settings_.warp_quads,
                             Cycle{settings_.quads_per_cycle});
    tests_late_ = state.shader != Shader::kPlain;
  }
  return wait_for_room(cycle);
}

Cycle ShaderSink::wait_for_room(Cycle cycle) {
  if (cycle >= room_at_) return cycle;
  slot_.wake(cycle);
  slot_.wait(room_at_, Stall::kLimit);
  return room_at_;
}

[[gnu::always_inline]] inline void ShaderSink::launch(Cycle closed, bool last_group_goes_on) {
  slot_.wake(closed + 1);
  const Cycle exit = slot_.step(warp_cycles_) + settings_.latency;
  warps_.pass(timeout_ - settings_.timeout, exit);
  ++counts_->warps;
  const Member* member = members_.data();
  do {
    latencies_.note_exit(member->triangle, exit - member->entered, member->quads,
                         exit - member->emitted);
  } while (++member != next_member_);
  if (tests_late_ || log_ != nullptr) [[unlikely]] {
    report_exits(exit, last_group_goes_on);
  }
  next_member_ = members_.data();
  room_ = settings_.warp_quads;
  room_at_ = warps_.room();
  timeout_ = kNever;
}

// The last member fills the warp. What is left of it opens the next.
Cycle ShaderSink::launch_full(Cycle cycle) {
  do {
    Member& last = next_member_[-1];
    const int rest = -room_;
    last.quads -= rest;
    launch(cycle, rest > 0);
    if (cycle < room_at_ && rest > 0) [[unlikely]] {
      cycle = wait_for_room(cycle);
    }
    *next_member_ = {last.triangle, rest, last.entered, last.emitted};
    next_member_ += rest > 0 ? 1 : 0;
    room_ -= rest;
    timeout_ = rest > 0 ? cycle + settings_.timeout : kNever;
  } while (room_ <= 0);
  return cycle;
}

// Sends the open warp, if there is one, in `cycle` or at its timeout.
void ShaderSink::close_early(Cycle cycle) {
  if (next_member_ != members_.data()) launch(std::min(cycle, timeout_), false);
}

void ShaderSink::report_exits(Cycle exit, bool last_group_goes_on) {
  const Cycle launched = exit - settings_.latency + 1 - warp_cycles_;
  for (const Member& member : std::span(members_.data(), next_member_)) {
    const bool whole = &member + 1 != next_member_ || !last_group_goes_on;
    if (tests_late_ && whole) exits_.post(exit, {});
    if (log_ == nullptr) continue;
    WatchedGroup& group = watched_.front();
    const LaneMask before = group.heads;
    for (int quad = 0; quad < member.quads; ++quad) group.heads &= group.heads - 1;
    log_->handoff(StageId::kExit, engine_, group.tag, group.box, whole_quads(before ^ group.heads),
                  {launched, exit, exit});
    if (whole) watched_.pop_front();
  }
}

void ShaderSink::advance(Cycle cycle) {
  if (cycle > timeout_) close_early(cycle);
}

Cycle ShaderSink::drain(Cycle cycle) {
  close_early(kNever);
  counts_ = nullptr;
  return std::max(cycle, warps_.empty_at());
}

}  // namespace rastersim
