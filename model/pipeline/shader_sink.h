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
    using Column = std::array<std::int64_t, 256>;

    Count end = 0;
    Column triangle{};
    Column entered{};
    Column emitted{};
    Column offered{};
    Column quads{};
  };

  // For the sender to add the triangle's groups to.
  [[gnu::always_inline]] Groups& groups_of(const Triangle& triangle) {
    if (triangle.counts != arriving_counts_) [[unlikely]] {
      expect(*triangle.tag.draw, *triangle.counts);
    }
    latencies_.expect(triangle.tag.id);
    return groups_;
  }

  // Whether there is credit for a whole burst.
  [[gnu::always_inline]] bool secure_burst() {
    if (groups_.end + kMaxBurst > credit_end_) [[unlikely]] {
      pack();
      return groups_.end + kMaxBurst <= credit_end_;
    }
    return true;
  }

  // Takes a group's quads, and returns the cycle in which the last has a place in a warp.
  [[gnu::always_inline]] Cycle accept(const Triangle& triangle, int quads, Cycle emitted,
                                      Cycle offered) {
    const Count i = groups_of(triangle).end++;
    groups_.triangle[i] = triangle.tag.id;
    groups_.entered[i] = triangle.tag.entered;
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
  Count packed_ = 0;      // The groups before this have their places,
  Count credit_end_ = 0;  // and those before this are sure of one.
  Cycle last_placed_ = -1;
  Warp open_;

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
