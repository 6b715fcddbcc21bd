#pragma once

#include <vector>

#include "model/core/units.h"

namespace rastersim {

// Values sent back to an earlier stage, which sees each only from its due cycle, and in order.
template <class Value>
class Feedback {
 public:
  void post(Cycle due, const Value& value) {
    if (tail_ - head_ > mask_) [[unlikely]] {
      grow();
    }
    ring_[tail_++ & mask_] = {due, value};
  }

  // Calls read(due, value) for each value that is due by `cycle`, and forgets it. `read` must not
  // post here.
  template <class Reader>
  void deliver(Cycle cycle, Reader&& read) {
    while (head_ != tail_ && ring_[head_ & mask_].due <= cycle) {
      const Entry& entry = ring_[head_++ & mask_];
      read(entry.due, entry.value);
    }
  }

 private:
  struct Entry {
    Cycle due;
    Value value;
  };

  // Doubling by a copy leaves every entry where the wider mask looks for it.
  [[gnu::noinline]] void grow() {
    ring_.resize(2 * (mask_ + 1));
    std::copy_n(ring_.begin(), mask_ + 1, ring_.begin() + mask_ + 1);
    mask_ = ring_.size() - 1;
  }

  std::vector<Entry> ring_ = std::vector<Entry>(64);
  std::size_t mask_ = 63;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace rastersim
