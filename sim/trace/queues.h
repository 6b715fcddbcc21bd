#pragma once

#include <array>
#include <bit>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/observer.h"

namespace rastersim {

inline constexpr int kStageIds = static_cast<int>(StageId::kExit) + 1;

// From `cycle` on, the queue after a stage holds `change` more entries.
struct QueueStep {
  StageId stage;
  int engine;
  TriangleId triangle;
  Cycle cycle;
  int change;
};

// Works out from one frame's events what each stage holds after its issue slot. That leaves out
// setup's registers, which come before its slot, and the edge stage's passes but a stamp's last.
// The distributor has a queue for each engine. The shader holds quads, from launch to exit.
class Queues {
 public:
  explicit Queues(const Machine& machine);

  // The machine's, in the order that items flow.
  const std::vector<StageId>& stages() const { return stages_; }
  StageId sender(StageId receiver) const { return senders_[static_cast<int>(receiver)]; }

  int capacity(StageId stage) const { return capacities_[static_cast<int>(stage)]; }
  static bool in_each_engine(StageId stage) { return stage >= StageId::kDistribute; }

  // RTL does not tell when it made an item, so the steps of its queue mean nothing.
  bool known(StageId stage) const { return !opaque_[static_cast<int>(stage)]; }

  // Both call visit(QueueStep). The steps are not in time order.
  template <class Visitor>
  void steps_of(const Handoff& handoff, Visitor&& visit) {
    if (handoff.receiver == StageId::kClip) return;
    const auto step = [&](StageId stage, Cycle cycle, int change) {
      visit(QueueStep{stage, handoff.engine, handoff.triangle, cycle, change});
    };
    const StageId stage = sender(handoff.receiver);
    const auto [issued, offered, accepted] = handoff.cycles;
    Cycle entry = issued;
    int entries = 1;
    if (stage == StageId::kShader) {
      entries = std::popcount(handoff.lanes) / 4;
    } else if (stage == StageId::kEarlyZ) {
      entry = offered;  // Until then, its depth result accounts for it.
    } else if (stage == StageId::kDistribute) {
      // A triangle is one entry, and stays until the last of its bins is taken.
      entry = issued == last_[handoff.engine].issued ? last_[handoff.engine].accepted : issued;
      last_[handoff.engine] = handoff.cycles;
    } else if (issued == offered) {
      opaque_[static_cast<int>(stage)] = true;
    }
    step(stage, entry, entries);
    step(stage, accepted, -entries);
    if (handoff.receiver == StageId::kEarlyZ) step(StageId::kEarlyZ, accepted, 1);
  }

  // A group that fails the early test waits in the queue too, but is never handed on.
  template <class Visitor>
  static void steps_of(const DepthResult& result, Visitor&& visit) {
    if (result.late) return;
    visit(QueueStep{StageId::kEarlyZ, result.engine, result.triangle->tag.id, result.cycle, -1});
  }

 private:
  std::vector<StageId> stages_;
  std::array<StageId, kStageIds> senders_{};
  std::array<int, kStageIds> capacities_{};
  std::array<bool, kStageIds> opaque_{};
  std::array<HandoffCycles, kMaxEngines> last_{};
};

}  // namespace rastersim
