#include "model/pipeline/shader_sink.h"

namespace rastersim {

ShaderSink::ShaderSink(const sc_core::sc_module_name& name, const StageContext& context,
                       Latencies& latencies, ShaderExits& exits)
    : Stage(name),
      settings_(context.machine.shader),
      latencies_(latencies),
      exits_(exits),
      warps_(Buffer::fifo(settings_.quads_in_flight / settings_.warp_quads)),
      warps_per_group_(divide_up(
          std::min(context.machine.quad.quads_per_cycle, context.machine.footprint().pixels() / 4),
          settings_.warp_quads)),
      most_credit_(std::min((warps_.capacity() - 1) / warps_per_group_, kMostCredit)),
      open_{.room = settings_.warp_quads} {}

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

void ShaderSink::expect(const DrawContext& draw, Funnel& counts) {
  // Credit that the sender has just secured must hold.
  const Count credit = credit_end_ - end_;
  pack();
  credit_end_ = std::max(credit_end_, end_ + credit);
  arriving_draw_ = &draw;
  arriving_counts_ = &counts;
}

// The warp ends with `last_group`, but for `rest` of that one's quads.
[[gnu::always_inline]] inline void ShaderSink::launch(Warp& warp, Count last_group, Count rest,
                                                      Cycle closed) {
  slot_.wake(closed + 1);
  const Cycle exit = slot_.step(warp_cycles_) + settings_.latency;
  warps_.pass(warp.timeout - settings_.timeout, exit);
  ++counts_->warps;
  groups_.quads[last_group] -= rest;
  Count i = warp.first_group;
  do {
    latencies_.note_quads(exit - groups_.emitted[i], groups_.quads[i]);
  } while (i++ < last_group);
  const Count groups_gone = last_group + Count{rest == 0};
  for (; first_run_ != next_run_ && first_run_->end <= groups_gone; ++first_run_) {
    latencies_.note_triangle(first_run_->triangle, exit - first_run_->entered);
  }
  if (tests_late_ || log_ != nullptr) [[unlikely]] {
    report_exits(warp.first_group, last_group, rest, exit);
  }
  groups_.quads[last_group] = rest;
  first_run_[-1].triangle = kNoTriangle;
  warp = {groups_gone, settings_.warp_quads - rest, kNever, warps_.room()};
}

// Returns the cycle in which the last group has a place for all of its quads.
[[gnu::flatten]] Cycle ShaderSink::pack() {
  const Count end = end_;
  if (packed_ < end && arriving_counts_ != counts_) change_draw(groups_.offered[packed_]);
  const Cycle timeout = settings_.timeout;
  Warp warp = open_;
  Cycle cycle = last_placed_;
  for (Count i = packed_; i < end; ++i) {
    cycle = groups_.offered[i];
    if (cycle > warp.timeout) [[unlikely]] {
      launch(warp, i - 1, 0, warp.timeout);
    }
    if (cycle < warp.room_at) [[unlikely]] {
      cycle = wait_for_room(warp.room_at, cycle);
    }
    warp.timeout = std::min(warp.timeout, cycle + timeout);
    warp.room -= groups_.quads[i];
    while (warp.room <= 0) {
      const Count rest = -warp.room;
      launch(warp, i, rest, cycle);
      if (cycle < warp.room_at && rest > 0) [[unlikely]] {
        cycle = wait_for_room(warp.room_at, cycle);
      }
      warp.timeout = rest > 0 ? cycle + timeout : kNever;
    }
  }
  open_ = warp;
  packed_ = end;
  last_placed_ = cycle;
  renew_credit();
  return cycle;
}

// Moves the rest to the front.
void ShaderSink::forget_groups(Count gone) {
  for (Groups::Column* column : {&groups_.emitted, &groups_.quads}) {
    for (Count i = gone; i < end_; ++i) (*column)[i - gone] = (*column)[i];
  }
  next_run_ = std::transform(first_run_, next_run_, &runs_[1], [&](const Run& run) {
    return Run{run.triangle, run.entered, run.end - gone};
  });
  first_run_ = &runs_[1];
  open_.first_group = 0;
  packed_ = end_ -= gone;
}

// Looks, in coarse steps, for how many groups are sure of a place. They come at least a cycle
// apart, and places are freed so too: if the last has one even when all come at full rate, all
// have.
void ShaderSink::renew_credit() {
  if (open_.first_group > kMostCredit) forget_groups(open_.first_group);
  Count credit = most_credit_;
  while (credit > 0 && warps_.room(credit * warps_per_group_) > last_placed_ + credit) {
    credit = credit * 7 / 8;
  }
  credit_end_ = packed_ + credit;
}

[[gnu::noinline]] void ShaderSink::change_draw(Cycle cycle) {
  close_early(cycle);
  counts_ = arriving_counts_;
  const DrawState& state = arriving_draw_->state;
  warp_cycles_ = divide_up(Cycle{state.cycles_per_quad} * settings_.warp_quads,
                           Cycle{settings_.quads_per_cycle});
  tests_late_ = state.shader != Shader::kPlain;
}

Cycle ShaderSink::wait_for_room(Cycle room_at, Cycle cycle) {
  slot_.wake(cycle);
  slot_.wait(room_at, Stall::kLimit);
  return room_at;
}

// Sends the open warp, if there is one, in `cycle` or at its timeout.
void ShaderSink::close_early(Cycle cycle) {
  if (open_.timeout != kNever) launch(open_, packed_ - 1, 0, std::min(cycle, open_.timeout));
}

[[gnu::noinline]] void ShaderSink::report_exits(Count first_group, Count last_group, Count rest,
                                                Cycle exit) {
  const Cycle launched = exit - settings_.latency + 1 - warp_cycles_;
  for (Count i = first_group; i <= last_group; ++i) {
    const bool whole = i < last_group || rest == 0;
    if (tests_late_ && whole) exits_.post(exit, {});
    if (log_ == nullptr) continue;
    WatchedGroup& group = watched_.front();
    const LaneMask before = group.heads;
    for (int quad = 0; quad < groups_.quads[i]; ++quad) group.heads &= group.heads - 1;
    log_->handoff(StageId::kExit, engine_, group.tag, group.box, whole_quads(before ^ group.heads),
                  {launched, exit, exit});
    if (whole) watched_.pop_front();
  }
}

void ShaderSink::advance(Cycle cycle) {
  if (packed_ < end_) pack();
  if (cycle > open_.timeout) close_early(cycle);
}

Cycle ShaderSink::drain(Cycle cycle) {
  pack();
  close_early(kNever);
  counts_ = arriving_counts_ = nullptr;
  return std::max(cycle, warps_.empty_at());
}

}  // namespace rastersim
