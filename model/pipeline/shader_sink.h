#pragma once

#include <deque>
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
  [[gnu::always_inline]] Cycle accept(const Triangle& triangle, int quads, Cycle emitted,
                                      Cycle cycle) {
    if (triangle.counts != counts_ || cycle > timeout_ || cycle < room_at_) [[unlikely]] {
      cycle = find_warp(triangle, cycle);
    }
    timeout_ = std::min(timeout_, cycle + settings_.timeout);
    *next_member_++ = {triangle.tag.id, quads, triangle.tag.entered, emitted};
    room_ -= quads;
    return room_ > 0 ? cycle : launch_full(cycle);
  }

 private:
  static constexpr Cycle kNever = std::numeric_limits<Cycle>::max();

  // A group, or the part of one, that is in the open warp.
  struct Member {
    TriangleId triangle;
    int quads;
    Cycle entered;
    Cycle emitted;
  };
  struct WatchedGroup {
    TriangleTag tag;
    Box box;
    LaneMask heads;  // Of the quads that have not left.
  };

  void b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle cycle) override;
  Cycle drain(Cycle cycle) override;

  Cycle find_warp(const Triangle& triangle, Cycle cycle);
  Cycle wait_for_room(Cycle cycle);
  Cycle launch_full(Cycle cycle);
  void close_early(Cycle cycle);
  void launch(Cycle closed, bool last_group_goes_on);
  void report_exits(Cycle exit, bool last_group_goes_on);

  Machine::ShaderCores settings_;
  Latencies& latencies_;
  ShaderExits& exits_;
  IssueSlot slot_;
  Buffer warps_;

  // The open warp, or the next if there are no members.
  std::vector<Member> members_;
  Member* next_member_;
  int room_;  // For quads.
  Cycle room_at_ = 0;
  Cycle timeout_ = kNever;

  // Its draw, which the counters stand for.
  Funnel* counts_ = nullptr;
  Cycle warp_cycles_ = 0;
  bool tests_late_ = false;

  EventLog* log_ = nullptr;
  int engine_ = 0;
  std::deque<WatchedGroup> watched_;
};

}  // namespace rastersim
