#pragma once

#include <utility>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

// Counts every latency exactly, so percentiles are exact too.
class Histogram {
 public:
  using Entry = std::pair<Cycle, Count>;

  void add(Cycle value, Count count = 1) {
    if (value < kDenseValues) [[likely]] {
      dense_[value] += count;
    } else {
      add_sparse(value, count);
    }
  }
  Histogram& operator+=(const Histogram& other);

  // The values that occurred, ascending, with their counts.
  std::vector<Entry> entries() const;

  // The smallest value that at least this share of all are no greater than; 0 if there are none.
  Cycle percentile(int percent) const;

  bool operator==(const Histogram& other) const { return entries() == other.entries(); }

 private:
  static constexpr Cycle kDenseValues = 4096;

  void add_sparse(Cycle value, Count count);

  std::vector<Count> dense_ = std::vector<Count>(kDenseValues);
  std::vector<Entry> sparse_;
  std::size_t merge_at_ = 1 << 16;
};

}  // namespace rastersim
