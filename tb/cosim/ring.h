#pragma once

#include <algorithm>
#include <vector>

namespace rastersim {

// A queue that allocates only when it is fuller than ever before.
template <class Value>
class Ring {
 public:
  std::size_t size() const { return tail_ - head_; }
  bool empty() const { return head_ == tail_; }
  Value& front() { return values_[head_ & mask_]; }
  const Value& front() const { return values_[head_ & mask_]; }
  void pop() { ++head_; }

  // Returns the new last place, which holds some earlier value.
  Value& push() {
    if (size() > mask_) grow();
    return values_[tail_++ & mask_];
  }

 private:
  // With two copies end to end, every index finds its value under the wider mask.
  [[gnu::noinline]] void grow() {
    values_.resize(2 * (mask_ + 1));
    std::copy_n(values_.begin(), mask_ + 1, values_.begin() + mask_ + 1);
    mask_ = 2 * mask_ + 1;
  }

  std::vector<Value> values_ = std::vector<Value>(1);
  std::size_t mask_ = 0;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace rastersim
