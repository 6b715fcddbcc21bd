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

  // For a run of steps that do not wait, which are counted later and many runs at a time.
  void run_until(Cycle end) { next_ = end; }
  void count_steps(Cycle steps) { counts_.busy += steps; }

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
  Cycle cycle() const { return next() - (rest_ > 0 ? 1 : 0); }
  Cycle next() const { return cycles_.next(); }

  void wake(Cycle cycle) {
    give_up_rest(cycle);
    cycles_.wake(cycle);
  }

  void wait(Cycle cycle, Stall reason) {
    give_up_rest(cycle);
    cycles_.wait(cycle, reason);
  }

  // Returns the cycle in which the step ends.
  Cycle step(Share cost) {
    if (cost == kCycle) [[likely]] {
      return cycles_.step();
    }
    const Cycle more = (cost - rest_ + kCycle - 1) / kCycle;
    rest_ += more * kCycle - cost;
    unused_ += more * kCycle - cost;
    return cycles_.step(more);
  }

  // A step whose last cycle puts an item in a buffer, which has room from the given cycle.
  Cycle issue(Share cost, Cycle room) {
    if (cost > kCycle) [[unlikely]] {
      step(cost - kCycle);
      cost = kCycle;
    }
    wait(room, Stall::kQueue);
    return step(cost);
  }

  // The next step cannot share the cycle under way, through the stage's own design.
  void end_cycle() { unused_ -= std::exchange(rest_, 0); }

  StageCounts take_counts() {
    StageCounts counts = cycles_.take_counts();
    counts.spare = std::exchange(unused_, 0) / kCycle;
    rest_ = 0;
    return counts;
  }

 private:
  void give_up_rest(Cycle cycle) {
    if (rest_ > 0) [[unlikely]] {
      rest_ = cycle < next() ? rest_ : 0;
    }
  }

  IssueSlot cycles_;
  Share rest_ = 0;  // Of the last busy cycle.
  Share unused_ = 0;
};

}  // namespace rastersim
