#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace rastersim {

// When one channel is taken. Requests may come out of time order, so each fills the earliest gaps
// from its own time on; what is booked never moves.
class Calendar {
 public:
  using Time = std::uint64_t;

  // Returns when the booking ends. No request will ever be earlier than `now`.
  Time book(Time at, Time length, Time now) {
    if (taken_.size() >= forget_at_) forget(now);
    if (taken_.empty() || taken_.back().end < at) {
      taken_.push_back({at, at + length});
      return at + length;
    }
    if (taken_.back().start <= at) return taken_.back().end += length;
    return fill_gaps(at, length);
  }

 private:
  struct Span {
    Time start;
    Time end;
  };

  [[gnu::noinline]] Time fill_gaps(Time at, Time length) {
    auto first = taken_.end();
    while (first != taken_.begin() && first[-1].end >= at) --first;

    Time cursor = at;
    auto last = first;
    for (; last != taken_.end() && last->start < cursor + length; ++last) {
      length -= last->start - std::min(last->start, cursor);
      cursor = last->end;
    }
    const Time end = cursor + length;
    if (first == last) {
      taken_.insert(first, {at, end});
    } else {
      *first = {std::min(first->start, at), end};
      taken_.erase(first + 1, last);
    }
    return end;
  }

  // Keeps memory bounded even where the kernel's time stands still, as it does in a long triangle.
  [[gnu::noinline]] void forget(Time now) {
    constexpr std::ptrdiff_t kMostKept = 1 << 15;
    const auto live = std::ranges::partition_point(taken_, [&](Span s) { return s.end < now; });
    taken_.erase(taken_.begin(), taken_.end() - std::min(taken_.end() - live, kMostKept));
    forget_at_ = 2 * taken_.size() + 256;
  }

  std::vector<Span> taken_;
  std::size_t forget_at_ = 256;
};

}  // namespace rastersim
