#include "sim/verify/verify_result.h"

#include <algorithm>

namespace rastersim::verify {

TestRecord BlockResult::total() const {
  TestRecord sum{name, 0};
  for (const TestRecord& test : tests) {
    sum.inputs += test.inputs;
    sum.outputs += test.outputs;
    sum.cycles += test.cycles;
    sum.seconds += test.seconds;
  }
  return sum;
}

std::vector<std::string> BlockResult::missed_bins() const {
  std::vector<std::string> names;
  for (const auto& [bin, hits] : bins) {
    if (hits == 0) names.push_back(bin);
  }
  return names;
}

Count VerifyResult::bin_count() const {
  Count count = 0;
  for (const BlockResult& block : blocks) count += std::ssize(block.bins);
  return count;
}

std::vector<std::string> VerifyResult::missed_bins() const {
  std::vector<std::string> names;
  for (const BlockResult& block : blocks)
    std::ranges::move(block.missed_bins(), back_inserter(names));
  return names;
}

bool VerifyResult::covered() const {
  return missed_bins().empty() &&
         (!code || (code->line.missed.empty() && code->toggle.missed.empty()));
}

bool VerifyResult::passed() const {
  return std::ranges::none_of(blocks, [](auto& block) { return block.failure.has_value(); }) &&
         (!coverage_required || covered());
}

double percent(Count missed, Count total) {
  const Count tenths = total == 0 ? 1000 : 1000 * (total - missed) / total;
  return static_cast<double>(tenths) / 10;
}

}  // namespace rastersim::verify
