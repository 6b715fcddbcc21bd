#pragma once

#include <array>
#include <vector>

#include "sim/trace/queues.h"

namespace rastersim {

// Rates and queue levels over one frame, in a fixed number of intervals that widen as it goes on.
class Timeline {
 public:
  static constexpr int kMaxIntervals = 256;

  // `count` items reached `receiver`.
  void add_items(StageId receiver, int engine, Cycle cycle, int count) {
    Interval& interval = at(cycle);
    interval.items[static_cast<int>(receiver)] += count;
    if (receiver == StageId::kQuad) interval.stamps[engine] += count;
  }

  void add_step(const QueueStep& step) {
    Level& level = at(step.cycle).levels[static_cast<int>(step.stage)];
    level.change += step.change;
    level.area += step.change * (width() - (step.cycle & (width() - 1)));
  }

  // Call it before reading. Every event came before this cycle.
  void finish(Cycle cycles);

  // The last interval may be narrower.
  Cycle width() const { return Cycle{1} << shift_; }

  // For each interval, a mean over its cycles. The first and last are sums over the engines.
  std::vector<double> item_rate(StageId receiver) const;
  std::vector<double> stamp_rate(int engine) const;
  std::vector<double> occupancy(StageId stage) const;

 private:
  struct Level {
    Count change = 0;
    Count area = 0;  // Each change times the cycles that were left of the interval.
  };
  struct Interval {
    std::array<Count, kStageIds> items{};
    std::array<Count, kMaxEngines> stamps{};
    std::array<Level, kStageIds> levels{};
  };

  Interval& at(Cycle cycle) {
    while (cycle >> shift_ >= kMaxIntervals) [[unlikely]] {
      widen();
    }
    return intervals_[cycle >> shift_];
  }
  void widen();

  template <class Total>
  std::vector<double> means(Total&& total_of) const;

  std::vector<Interval> intervals_ = std::vector<Interval>(kMaxIntervals);
  int shift_ = 0;
  Cycle cycles_ = 0;
};

}  // namespace rastersim
