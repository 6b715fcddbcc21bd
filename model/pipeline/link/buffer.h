#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/batch/burst.h"
#include "model/pipeline/stats/stage_counts.h"

namespace rastersim {

// The buffer rule. Item i enters at max(offer, left[i - capacity] + ready_delay), and is offered
// onward at max(entry + latency, left[i - 1] + 1). A buffer of several lanes drops that last + 1;
// its receiver's rate is then the limit.
class Buffer {
 public:
  Buffer(int capacity, int ready_delay, int latency, int lanes = 1)
      : capacity_(Count{capacity} * lanes),
        ready_delay_(ready_delay),
        latency_(latency),
        gap_(lanes == 1 ? 1 : 0),
        exits_(2 * capacity_ + kSlide + kMaxBurst, {-1}),
        oldest_(exits_.data()),
        slide_at_(oldest_ + capacity_ + kSlide) {}
  Buffer(Buffer&&) = default;
  Buffer& operator=(Buffer&&) = default;

  static Buffer fifo(int depth, int lanes = 1) { return {depth, 1, 1, lanes}; }
  static Buffer elastic_registers(int count, int lanes = 1) { return {count, 0, count, lanes}; }

  // latency - 1 elastic registers and then a FIFO, which together follow the rule too.
  static Buffer of_stage(StageSize size, int lanes = 1) {
    return {size.entries(), 1, size.latency, lanes};
  }

  Count capacity() const { return capacity_; }

  // The first cycle in which the next item can enter, behind `held` others that have entered but
  // not yet passed. Those are fewer than the capacity.
  Cycle room(Count held = 0) const { return oldest_[held].left + ready_delay_; }

  // When an item that entered at `entry` has come through, and when it is offered onward.
  Cycle through(Cycle entry) const { return entry + latency_; }
  Cycle due(Cycle entry) const { return std::max(through(entry), last_left() + gap_); }

  [[gnu::always_inline]] void pass(Cycle entry, Cycle left) {
    oldest_[capacity_].left = left;
    residence_ += left - entry;
    move_on(1);
  }

  // For items that each left as soon as it had come through. None of them, and none before them,
  // can hold up a later one, so their cycles are not kept. due() and empty_at() ignore them.
  void pass_freely(Count items) {
    items_before_ += items;
    residence_ += items * latency_;
  }

  // For a burst. `write` gets the place for kMaxBurst cycles of leaving. The caller counts their
  // residence.
  template <class Writer>
  [[gnu::always_inline]] void pass(Count items, Writer write) {
    write(&oldest_[capacity_].left);
    move_on(items);
  }

  // The first cycle in which every item so far has left.
  Cycle empty_at() const { return last_left() + 1; }

  // Sets the items in `counts`, adds their residence, and starts counting anew.
  void take_counts(StageCounts& counts) {
    counts.items = items();
    items_before_ -= counts.items;
    counts.residence += std::exchange(residence_, 0);
  }

  std::string state(Cycle cycle) const {
    const auto held = std::ranges::count_if(std::span(oldest_, capacity_),
                                            [&](Exit exit) { return exit.left >= cycle; });
    return "holds " + std::to_string(held) + " of " + std::to_string(capacity_) + ", " +
           std::to_string(items()) + " passed, empty from cycle " + std::to_string(empty_at());
  }

 private:
  // A type of its own, so that the compiler knows that storing one changes no other cycle.
  struct Exit {
    Cycle left;
  };

  static constexpr Count kSlide = 256;

  Cycle last_left() const { return oldest_[capacity_ - 1].left; }
  Count items() const { return items_before_ + (oldest_ - exits_.data()); }

  [[gnu::always_inline]] void move_on(Count items) {
    oldest_ += items;
    if (oldest_ >= slide_at_) [[unlikely]] {
      slide_back();
    }
  }

  [[gnu::noinline, gnu::cold]] void slide_back() {
    items_before_ = items();
    std::copy_n(oldest_, capacity_, exits_.data());
    oldest_ = exits_.data();
  }

  Count capacity_;
  Cycle ready_delay_;
  Cycle latency_;
  Cycle gap_;
  std::vector<Exit> exits_;
  Exit* oldest_;  // Starts a window over `exits_`, which holds those of the last `capacity_` items.
  Exit* slide_at_;
  Cycle residence_ = 0;
  Count items_before_ = 0;
};

}  // namespace rastersim
