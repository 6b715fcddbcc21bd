#include "model/pipeline/stats/histogram.h"

#include <algorithm>

namespace rastersim {
namespace {

void merge_equal_values(std::vector<Histogram::Entry>& entries) {
  std::ranges::sort(entries, {}, &Histogram::Entry::first);
  std::size_t kept = 0;
  for (const Histogram::Entry& entry : entries) {
    if (kept > 0 && entries[kept - 1].first == entry.first) {
      entries[kept - 1].second += entry.second;
    } else {
      entries[kept++] = entry;
    }
  }
  entries.resize(kept);
}

}  // namespace

void Histogram::add_sparse(Cycle value, Count count) {
  sparse_.emplace_back(value, count);
  if (sparse_.size() < merge_at_) return;
  merge_equal_values(sparse_);
  merge_at_ = std::max(merge_at_, 4 * sparse_.size());
}

Histogram& Histogram::operator+=(const Histogram& other) {
  for (Cycle value = 0; value < kDenseValues; ++value) dense_[value] += other.dense_[value];
  for (const auto& [value, count] : other.sparse_) add_sparse(value, count);
  return *this;
}

std::vector<Histogram::Entry> Histogram::entries() const {
  std::vector<Entry> entries = sparse_;
  for (Cycle value = 0; value < kDenseValues; ++value) {
    if (dense_[value] != 0) entries.emplace_back(value, dense_[value]);
  }
  merge_equal_values(entries);
  return entries;
}

Cycle Histogram::percentile(int percent) const {
  const std::vector<Entry> all = entries();
  Count total = 0;
  for (const Entry& entry : all) total += entry.second;
  Count seen = 0;
  for (const auto& [value, count] : all) {
    seen += count;
    if (seen * 100 >= total * percent) return value;
  }
  return 0;
}

}  // namespace rastersim
