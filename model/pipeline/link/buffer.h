#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/stats/stage_counts.h"

namespace rastersim {

// The buffer rule. Item i enters at max(offer, left[i - capacity] + ready_delay), and is offered
// onward at max(entry + latency, left[i - 1] + 1). A buffer of several lanes drops that last + 1;
// its receiver's rate is then the limit.
class Buffer {
 public:
  Buffer(int capacity, int ready_delay, int latency, int lanes = 1)
      : free_at_(static_cast<std::size_t>(capacity) * lanes),
        next_(&free_at_.back()),
        ready_delay_(ready_delay),
        latency_(latency),
        gap_(lanes == 1 ? 1 : 0) {}
  Buffer(Buffer&&) = default;

  static Buffer fifo(int depth, int lanes = 1) { return {depth, 1, 1, lanes}; }
  static Buffer elastic_registers(int count, int lanes = 1) { return {count, 0, count, lanes}; }

  // latency - 1 elastic registers and then a FIFO, which together follow the rule too.
  static Buffer of_stage(StageSize size, int lanes = 1) {
    return {size.latency - 1 + size.queue, 1, size.latency, lanes};
  }

  // The first cycle in which the next item can enter.
  Cycle room() const { return next_->cycle; }

  // The same when `held` earlier items, fewer than the capacity, have entered but not yet passed.
  Cycle room_behind(std::size_t held) const {
    const std::size_t index = next_ - free_at_.data() - held;
    return free_at_[index < free_at_.size() ? index : index + free_at_.size()].cycle;
  }

  // When an item that entered at `entry` is offered onward.
  Cycle due(Cycle entry) const { return std::max(entry + latency_, next_due_); }

  void pass(Cycle entry, Cycle left) {
    next_->cycle = left + ready_delay_;
    next_ = (next_ == free_at_.data() ? free_at_.data() + free_at_.size() : next_) - 1;
    next_due_ = left + gap_;
    residence_ += left - entry;
    ++items_;
  }

  // The first cycle in which every item so far has left.
  Cycle empty_at() const { return next_due_ == 0 ? 0 : next_due_ + 1 - gap_; }

  // Adds the items and their residence to `counts`, and starts counting anew.
  void take_counts(StageCounts& counts) {
    counts.items = items_;
    counts.residence += residence_;
    items_ = residence_ = 0;
  }

  std::string state(Cycle cycle) const {
    const auto held = std::ranges::count_if(
        free_at_, [&](Place place) { return place.cycle - ready_delay_ >= cycle; });
    return "holds " + std::to_string(held) + " of " + std::to_string(free_at_.size()) + ", " +
           std::to_string(items_) + " taken in, empty from cycle " + std::to_string(empty_at());
  }

 private:
  // A type of its own, so that the compiler knows that storing one changes no other cycle.
  struct Place {
    Cycle cycle;
  };

  std::vector<Place> free_at_;  // A ring, used from back to front.
  Place* next_;
  Cycle ready_delay_;
  Cycle latency_;
  Cycle gap_;
  Cycle next_due_ = 0;
  Cycle residence_ = 0;
  Count items_ = 0;
};

}  // namespace rastersim
