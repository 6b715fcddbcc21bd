#pragma once

#include <limits>
#include <vector>

#include "model/pipeline/early_z.h"
#include "model/pipeline/stats/latencies.h"

namespace rastersim {

// Stands for the shader cores. It packs one draw's quads into a warp, which closes when it is full,
// when another draw comes, or at its timeout, and can start in the next cycle.
class ShaderSink final : public Stage, public Receiver<ShaderGroup> {
 public:
  ShaderSink(const sc_core::sc_module_name& name, const StageContext& context, Latencies& latencies,
             ShaderExits& exits);

  // Records each exit in `log`, unless that is null.
  void watch(EventLog* log, int engine) {
    log_ = log;
    engine_ = engine;
  }

  StageCounts take_counts() override;
  std::string state(Cycle cycle) const override { return warps_.state(cycle); }

  // Takes a group's quads, and returns the cycle in which the last has a place in a warp.
  // `watched` is the group, if its exit is to be logged.
  [[gnu::always_inline]] Cycle accept(const Triangle& triangle, int waiting, Cycle emitted,
                                      Cycle cycle, const ShaderGroup* watched = nullptr) {
    if (triangle.tag.draw != draw_) [[unlikely]] {
      change_draw(*triangle.tag.draw, cycle);
    }
    if (cycle > timeout_) [[unlikely]] {
      close_early(cycle);
    }
    do {
      if (room_ == 0) cycle = open_warp(*triangle.counts, cycle);
      const int quads = std::min(waiting, room_);
      *next_member_++ = {triangle.tag.id, quads, triangle.tag.entered, emitted};
      if (watched != nullptr) watch_member(*watched, watched->quads - waiting, quads);
      waiting -= quads;
      room_ -= quads;
      if (room_ == 0) launch(cycle, waiting > 0);
    } while (waiting > 0);
    return cycle;
  }

 private:
  static constexpr Cycle kNever = std::numeric_limits<Cycle>::max();

  // The part of a group that is in the open warp.
  struct Member {
    TriangleId triangle;
    int quads;
    Cycle entered;
    Cycle emitted;
  };
  struct WatchedMember {
    TriangleTag tag;
    Box box;
    LaneMask lanes;
  };

  void b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle cycle) override;
  Cycle drain(Cycle cycle) override;

  // Returns the cycle in which there is room for it.
  [[gnu::always_inline]] Cycle open_warp(Funnel& counts, Cycle cycle) {
    if (warps_.room() > cycle) {
      slot_.wake(cycle);
      cycle = warps_.room();
      slot_.wait(cycle, Stall::kLimit);
    }
    timeout_ = cycle + settings_.timeout;
    room_ = settings_.warp_quads;
    ++counts.warps;
    return cycle;
  }

  [[gnu::always_inline]] void launch(Cycle closed, bool last_group_goes_on) {
    slot_.wake(closed + 1);
    const Cycle exit = slot_.step(warp_cycles_) + settings_.latency;
    warps_.pass(timeout_ - settings_.timeout, exit);
    for (const Member& member : std::span(members_.data(), next_member_)) {
      latencies_.note_exit(member.triangle, exit - member.entered, member.quads,
                           exit - member.emitted);
    }
    if (reports_exits_) [[unlikely]] {
      report_exits(exit, last_group_goes_on);
    }
    next_member_ = members_.data();
    room_ = 0;
    timeout_ = kNever;
  }

  void change_draw(const DrawContext& draw, Cycle cycle);
  void close_early(Cycle cycle);
  void report_exits(Cycle exit, bool last_group_goes_on);
  void watch_member(const ShaderGroup& group, int skipped, int quads);

  Machine::ShaderCores settings_;
  Latencies& latencies_;
  ShaderExits& exits_;
  IssueSlot slot_;
  Buffer warps_;

  std::vector<Member> members_;
  Member* next_member_;
  int room_ = 0;  // For quads in the open warp; 0 if none is open.
  Cycle timeout_ = kNever;
  const DrawContext* draw_ = nullptr;
  Cycle warp_cycles_ = 0;
  bool reports_exits_ = false;

  EventLog* log_ = nullptr;
  int engine_ = 0;
  std::vector<WatchedMember> watched_;
};

}  // namespace rastersim
