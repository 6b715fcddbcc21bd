#pragma once

#include <algorithm>
#include <utility>

#include "model/pipeline/stats/stage_counts.h"

namespace rastersim {

// Where a stage does one step a cycle, and where its busy and blocked cycles are counted.
class IssueSlot {
 public:
  // The first cycle in which the next step could be done.
  Cycle next() const { return next_; }

  // There is work from this cycle on. Any wait for it is starvation.
  void wake(Cycle cycle) { next_ = std::max(next_, cycle); }

  // The next step cannot be done before `cycle`.
  void wait(Cycle cycle, Stall reason) {
    const Cycle until = std::max(next_, cycle);
    counts_.blocked_by(reason) += until - next_;
    next_ = until;
  }

  // Returns the cycle of the last step.
  Cycle step(Cycle steps = 1) {
    counts_.busy += steps;
    next_ += steps;
    return next_ - 1;
  }

  // A step that puts an item in a buffer, which has room from the given cycle.
  Cycle issue(Cycle room) {
    wait(room, Stall::kQueue);
    return step();
  }

  StageCounts take_counts() { return std::exchange(counts_, {}); }

 private:
  Cycle next_ = 0;
  StageCounts counts_;
};

// The front end's slot, where a step may take only a share of a cycle.
class SharedSlot {
 public:
  using Share = std::int64_t;
  static constexpr Share kCycle = 720720;  // Every rate from 1 to 16 divides it.

  // The cycle in which the next step could start, and the first that no step has touched.
  Cycle cycle() const { return cycle_; }
  Cycle next() const { return cycle_ + (used_ > 0 ? 1 : 0); }

  void wake(Cycle cycle) {
    if (used_ > 0 && cycle > cycle_) leave_for(cycle);
    cycle_ = std::max(cycle_, cycle);
  }

  void wait(Cycle cycle, Stall reason) {
    counts_.blocked_by(reason) += std::max<Cycle>(cycle - next(), 0);
    wake(cycle);
  }

  // Returns the cycle in which the step ends.
  Cycle step(Share cost) {
    counts_.busy += used_ == 0 ? 1 : 0;
    used_ += cost;
    if (used_ > kCycle) [[unlikely]] {
      const Cycle more = (used_ - 1) / kCycle;
      counts_.busy += more;
      cycle_ += more;
      used_ -= more * kCycle;
    }
    const Cycle last = cycle_;
    if (used_ == kCycle) leave_for(last + 1);
    return last;
  }

  // A step whose last cycle puts an item in a buffer, which has room from the given cycle.
  Cycle issue(Share cost, Cycle room) {
    if (cost > kCycle) [[unlikely]] {
      step(cost - kCycle);
    }
    wait(room, Stall::kQueue);
    return step(std::min(cost, kCycle));
  }

  StageCounts take_counts() {
    leave_for(next());
    counts_.spare = std::exchange(unused_, 0) / kCycle;
    return std::exchange(counts_, {});
  }

 private:
  void leave_for(Cycle cycle) {
    if (used_ > 0) unused_ += kCycle - used_;
    cycle_ = cycle;
    used_ = 0;
  }

  Cycle cycle_ = 0;
  Share used_ = 0;
  Share unused_ = 0;
  StageCounts counts_;
};

}  // namespace rastersim
