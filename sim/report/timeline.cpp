#include "sim/report/timeline.h"

namespace rastersim {

void Timeline::widen() {
  std::vector<Interval> merged(kMaxIntervals);
  for (int i = 0; i < kMaxIntervals; ++i) {
    const Interval& half = intervals_[i];
    Interval& whole = merged[i / 2];
    const Cycle after = i % 2 == 0 ? width() : 0;
    for (int engine = 0; engine < kMaxEngines; ++engine)
      whole.stamps[engine] += half.stamps[engine];
    for (int id = 0; id < kStageIds; ++id) {
      whole.items[id] += half.items[id];
      whole.levels[id].change += half.levels[id].change;
      whole.levels[id].area += half.levels[id].area + half.levels[id].change * after;
    }
  }
  intervals_ = std::move(merged);
  ++shift_;
}

void Timeline::finish(Cycle cycles) {
  cycles_ = cycles;
  if (cycles > 0) at(cycles - 1);
}

template <class Total>
std::vector<double> Timeline::means(Total&& total_of) const {
  std::vector<double> values;
  for (Cycle start = 0; start < cycles_; start += width()) {
    values.push_back(static_cast<double>(total_of(intervals_[start >> shift_])) /
                     static_cast<double>(std::min(width(), cycles_ - start)));
  }
  return values;
}

std::vector<double> Timeline::item_rate(StageId receiver) const {
  return means([&](const Interval& one) { return one.items[static_cast<int>(receiver)]; });
}

std::vector<double> Timeline::stamp_rate(int engine) const {
  return means([&](const Interval& one) { return one.stamps[engine]; });
}

// Every queue ends empty, so what the last interval has past the frame's end adds nothing.
std::vector<double> Timeline::occupancy(StageId stage) const {
  Count held = 0;
  return means([&](const Interval& one) {
    const Level& level = one.levels[static_cast<int>(stage)];
    const Count area = held * width() + level.area;
    held += level.change;
    return area;
  });
}

}  // namespace rastersim
