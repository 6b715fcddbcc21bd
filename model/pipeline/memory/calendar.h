#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

// When one channel is taken. Requests may come out of time order, so each fills the earliest gaps
// from its own time on; what is booked never moves.
class Calendar {
 public:
  bool is_full() const { return count_ == taken_.size(); }

  // No request will ever be earlier than `now`. Keeps memory bounded even where the kernel's time
  // stands still, as it does in a long triangle.
  [[gnu::noinline]] void forget_before(Cycle now) {
    constexpr std::ptrdiff_t kMostKept = 1 << 15;
    const auto live = std::ranges::partition_point(taken_, [&](Span s) { return s.end < now; });
    taken_.erase(taken_.begin(),
                 taken_.end() - std::clamp<std::ptrdiff_t>(taken_.end() - live, 1, kMostKept));
    count_ = taken_.size();
    taken_.resize(2 * count_ + 64);
  }

  // Returns when the booking ends. The calendar is not full.
  Cycle book(Cycle at, Cycle length) {
    const Span last = taken_[count_ - 1];
    if (at < last.start) [[unlikely]] {
      return fill_gaps(at, length);
    }
    const Cycle apart = -Cycle{last.end < at};  // All ones, or none: a branch would often miss.
    const Span booked{last.start + ((at - last.start) & apart), std::max(at, last.end) + length};
    count_ -= apart;
    taken_[count_ - 1] = booked;
    return booked.end;
  }

 private:
  struct Span {
    Cycle start;
    Cycle end;
  };

  [[gnu::noinline]] Cycle fill_gaps(Cycle at, Cycle length) {
    Span* const all_end = taken_.data() + count_;
    Span* first = all_end;
    while (first != taken_.data() && first[-1].end >= at) --first;

    Cycle cursor = at;
    Span* last = first;
    for (; last != all_end && last->start < cursor + length; ++last) {
      length -= last->start - std::min(last->start, cursor);
      cursor = last->end;
    }
    const Span booked{std::min(first->start, at), cursor + length};
    std::memmove(first + 1, last, (all_end - last) * sizeof(Span));
    count_ += first + 1 - last;
    *first = booked;
    return booked.end;
  }

  std::vector<Span> taken_{{0, 0}};  // The first `count_`, in order, and never none.
  std::size_t count_ = 1;
};

}  // namespace rastersim
