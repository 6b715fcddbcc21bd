#pragma once

#include <deque>
#include <systemc>

#include "model/core/errors.h"
#include "model/core/units.h"

namespace rastersim {

// Deep enough that the pipeline of the default machine stays ahead of the kernel.
inline constexpr int kAdapterDepth = 256;

// A FIFO between two processes, of which one may be ahead of the kernel. An item is on offer from
// the cycle after it enters, and its place is free from the cycle after it leaves.
template <class Item>
class TimedFifo {
 public:
  explicit TimedFifo(int depth) : free_from_(checked(depth), 0) {}

  bool has_room_in(Cycle cycle) const { return !full() && room() <= cycle; }

  // Each returns a first cycle, once that is known: with room, with an item on offer, with none.
  Cycle wait_for_room() {
    while (full()) sc_core::wait(popped_);
    return room();
  }
  Cycle wait_for_item() {
    while (empty()) sc_core::wait(pushed_);
    return due();
  }
  Cycle wait_until_empty() {
    while (!empty()) sc_core::wait(popped_);
    return free_from_.back();
  }

  void push(const Item& item, Cycle entry) {
    free_from_.pop_front();
    entries_.push_back({item, entry});
    pushed_.notify();
  }
  void pop(Cycle left) {
    free_from_.push_back(left + 1);
    entries_.pop_front();
    popped_.notify();
  }

  bool empty() const { return entries_.empty(); }
  const Item& front() const { return entries_.front().item; }
  Cycle due() const { return entries_.front().entered + 1; }
  const sc_core::sc_event& pushed() const { return pushed_; }

 private:
  struct Entry {
    Item item;
    Cycle entered;
  };

  static int checked(int depth) {
    if (depth < 4 || depth > 1 << 20) throw InputError("an adapter's depth must be 4 to 1048576");
    return depth;
  }

  bool full() const { return free_from_.empty(); }
  Cycle room() const { return free_from_.front(); }

  std::deque<Cycle> free_from_;  // For each free place.
  std::deque<Entry> entries_;
  sc_core::sc_event pushed_;
  sc_core::sc_event popped_;
};

}  // namespace rastersim
