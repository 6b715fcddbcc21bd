#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <utility>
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
      : capacity_(Count{capacity} * lanes),
        mask_(static_cast<Count>(std::bit_ceil(static_cast<std::uint64_t>(capacity_))) - 1),
        ring_(mask_ + 1, {-1}),
        ready_delay_(ready_delay),
        latency_(latency),
        gap_(lanes == 1 ? 1 : 0) {}

  static Buffer fifo(int depth, int lanes = 1) { return {depth, 1, 1, lanes}; }
  static Buffer elastic_registers(int count, int lanes = 1) { return {count, 0, count, lanes}; }

  // latency - 1 elastic registers and then a FIFO, which together follow the rule too.
  static Buffer of_stage(StageSize size, int lanes = 1) {
    return {size.latency - 1 + size.queue, 1, size.latency, lanes};
  }

  // The first cycle in which the next item can enter, behind `held` others that have entered but
  // not yet passed. Those are fewer than the capacity.
  Cycle room(Count held = 0) const { return ring_[(items_ + held) & mask_].left + ready_delay_; }

  // When an item that entered at `entry` has come through, and when it is offered onward.
  Cycle through(Cycle entry) const { return entry + latency_; }
  Cycle due(Cycle entry) const { return std::max(through(entry), last_left_ + gap_); }

  void pass(Cycle entry, Cycle left) {
    ring_[(items_++ + capacity_) & mask_].left = left;
    last_left_ = left;
    residence_ += left - entry;
  }

  // The first cycle in which every item so far has left.
  Cycle empty_at() const { return last_left_ + 1; }

  // Sets the items in `counts`, adds their residence, and starts counting anew.
  void take_counts(StageCounts& counts) {
    counts.items = items_ - std::exchange(items_counted_, items_);
    counts.residence += std::exchange(residence_, 0);
  }

  std::string state(Cycle cycle) const {
    const auto held = std::ranges::count_if(ring_, [&](Exit exit) { return exit.left >= cycle; });
    return "holds " + std::to_string(std::min(held, capacity_)) + " of " +
           std::to_string(capacity_) + ", " + std::to_string(items_ - items_counted_) +
           " passed, empty from cycle " + std::to_string(empty_at());
  }

 private:
  // A type of its own, so that the compiler knows that storing one changes no other cycle.
  struct Exit {
    Cycle left;
  };

  Count capacity_;
  Count mask_;
  std::vector<Exit> ring_;  // At i, that of item i - capacity.
  Cycle ready_delay_;
  Cycle latency_;
  Cycle gap_;
  Cycle last_left_ = -1;
  Cycle residence_ = 0;
  Count items_ = 0;
  Count items_counted_ = 0;
};

}  // namespace rastersim
