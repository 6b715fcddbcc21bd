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
  Calendar() = default;
  Calendar(Calendar&&) = default;

  bool is_full() const { return last_ == limit_; }

  // No request will ever be earlier than `now`. Keeps memory bounded even where the kernel's time
  // stands still, as it does in a long triangle.
  [[gnu::noinline]] void forget_before(Cycle now) {
    constexpr std::ptrdiff_t kMostKept = 1 << 15;
    const Span* const end = last_ + 1;
    const Span* const live =
        std::partition_point<const Span*>(taken_.data(), end, [&](Span s) { return s.end < now; });
    const std::ptrdiff_t kept = std::clamp<std::ptrdiff_t>(end - live, 1, kMostKept);
    std::memmove(taken_.data(), end - kept, kept * sizeof(Span));
    if (std::ssize(taken_) < 2 * kept + 64) taken_.resize(2 * kept + 64);
    last_ = &taken_[kept - 1];
    limit_ = &taken_[2 * kept + 63];
  }

  // Returns when the booking ends. The calendar is not full.
  Cycle book(Cycle at, Cycle length) {
    const Span last = *last_;
    if (at < last.start) [[unlikely]] {
      return fill_gaps(at, length);
    }
    const Cycle apart = -Cycle{last.end < at};  // All ones, or none: a branch would often miss.
    const Span booked{last.start + ((at - last.start) & apart), std::max(at, last.end) + length};
    *(last_ -= apart) = booked;
    return booked.end;
  }

  // The same, if no request before was later and none to come will be earlier: gaps do not matter.
  Cycle book_in_order(Cycle at, Cycle length) {
    return last_->end = std::max(at, last_->end) + length;
  }

 private:
  struct Span {
    Cycle start;
    Cycle end;
  };

  [[gnu::noinline]] Cycle fill_gaps(Cycle at, Cycle length) {
    Span* const all_end = last_ + 1;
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
    last_ += first + 1 - last;
    *first = booked;
    return booked.end;
  }

  std::vector<Span> taken_{{0, 0}};  // In order, up to `last_`.
  Span* last_ = taken_.data();
  Span* limit_ = last_;
};

}  // namespace rastersim
