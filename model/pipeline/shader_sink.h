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

  // The groups of one draw that have not left in a warp. While the sink has credit, a group is sure
  // of a place in the cycle of its offer, so the host packs them later, many at a time.
  struct Groups {
    static constexpr int kRoom = 256;
    using Column = std::array<std::int64_t, kRoom>;

    Column emitted{};
    Column offered{};
    Column quads{};
  };

  Groups& groups() { return groups_; }

  // Adds at least one group of a triangle. Returns the index of the first, for the sender to fill
  // in.
  [[gnu::always_inline]] Count add(const Triangle& triangle, Count groups) {
    if (triangle.counts != arriving_counts_) [[unlikely]] {
      expect(*triangle.tag.draw, *triangle.counts);
    }
    const Count first = std::exchange(end_, end_ + groups);
    Run* const run = next_run_[-1].triangle == triangle.tag.id ? next_run_ - 1 : next_run_;
    *run = {triangle.tag.id, triangle.tag.entered, first + groups};
    next_run_ = run + 1;
    return first;
  }

  // Whether there is credit for a whole burst.
  [[gnu::always_inline]] bool secure_burst() {
    if (end_ + kMaxBurst > credit_end_) [[unlikely]] {
      pack();
      return end_ + kMaxBurst <= credit_end_;
    }
    return true;
  }

  // Takes a group's quads, and returns the cycle in which the last has a place in a warp.
  [[gnu::always_inline]] Cycle accept(const Triangle& triangle, int quads, Cycle emitted,
                                      Cycle offered) {
    const Count i = add(triangle, 1);
    groups_.emitted[i] = emitted;
    groups_.offered[i] = offered;
    groups_.quads[i] = quads;
    return i < credit_end_ ? offered : pack();
  }

 private:
  static constexpr Cycle kNever = std::numeric_limits<Cycle>::max();
  static constexpr Count kMostCredit = 64;

  // The open warp, or the next if it has no quads.
  struct Warp {
    Count first_group = 0;
    Count room;  // For quads.
    Cycle timeout = kNever;
    Cycle room_at = 0;
  };

  // Some groups in a row that are of one triangle, up to group `end`.
  struct Run {
    TriangleId triangle;
    Cycle entered;
    Count end;
  };

  struct WatchedGroup {
    TriangleTag tag;
    Box box;
    LaneMask heads;  // Of the quads that have not left.
  };

  void b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle cycle) override;
  Cycle drain(Cycle cycle) override;

  void expect(const DrawContext& draw, Funnel& counts);
  Cycle pack();
  void forget_groups(Count gone);
  void renew_credit();
  void change_draw(Cycle cycle);
  void close_early(Cycle cycle);
  Cycle wait_for_room(Cycle room_at, Cycle cycle);
  void launch(Warp& warp, Count last_group, Count rest, Cycle closed);
  void report_exits(Count first_group, Count last_group, Count rest, Cycle exit);

  Machine::ShaderCores settings_;
  Latencies& latencies_;
  ShaderExits& exits_;
  IssueSlot slot_;
  Buffer warps_;

  int warps_per_group_;  // That one can open, at most.
  Count most_credit_;

  Groups groups_;
  Count end_ = 0;
  Count packed_ = 0;      // The groups before this have their places,
  Count credit_end_ = 0;  // and those before this are sure of one.
  Cycle last_placed_ = -1;
  Warp open_;

  // The runs whose last quad has not left. The one before the first is of no triangle.
  std::array<Run, Groups::kRoom> runs_{{{kNoTriangle, 0, 0}}};
  Run* first_run_ = &runs_[1];
  Run* next_run_ = first_run_;

  // The draw of the open warp, and that of the groups to be packed. Counters stand for a draw.
  Funnel* counts_ = nullptr;
  Cycle warp_cycles_ = 0;
  bool tests_late_ = false;
  Funnel* arriving_counts_ = nullptr;
  const DrawContext* arriving_draw_ = nullptr;

  EventLog* log_ = nullptr;
  int engine_ = 0;
  std::deque<WatchedGroup> watched_;
};

}  // namespace rastersim
