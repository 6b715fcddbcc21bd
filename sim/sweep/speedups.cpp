#include "sim/sweep/speedups.h"

#include <cmath>

namespace rastersim {
namespace {

// Time and not cycles, so that the clock can be varied too. 0 if there is none.
double milliseconds(const Outcome& outcome) {
  if (outcome.status != PointStatus::kOk) return 0;
  return std::get<double>(find_statistic(outcome.statistics, "time.ms_per_frame"));
}

// By bisection, because the last bit of pow and of log varies by host.
double geometric_mean(const std::vector<double>& values) {
  auto [low, high] = std::ranges::minmax(values);
  for (;;) {
    const double middle = (low + high) / 2;
    if (middle <= low || middle >= high || std::isnan(middle)) break;
    double product = 1;
    int exponent = 0;
    for (const double value : values) {
      int part = 0;
      product = std::frexp(product * (value / middle), &part);
      exponent += part;
    }
    (exponent > 0 ? low : high) = middle;
  }
  return low;
}

}  // namespace

void add_speedups(const DesignSpace& space, std::vector<SweepRow>& rows) {
  if (!space.has_baseline()) return;
  for (int first = 0; first < space.combinations(); ++first) {
    std::vector<double> speedups;
    for (int point = first; point < space.size(); point += space.combinations()) {
      speedups.push_back(ratio(milliseconds(rows[space.baseline_of(point)].outcome),
                               milliseconds(rows[point].outcome)));
    }
    const double mean = std::ranges::min(speedups) > 0 ? geometric_mean(speedups) : 0;
    for (int point = first; point < space.size(); point += space.combinations()) {
      StatisticList& list = rows[point].outcome.statistics;
      const double speedup = speedups[space.workload_of(point)];
      if (mean > 0) list.insert(list.begin(), {kMeanSpeedup, mean, {}});
      if (speedup > 0) list.insert(list.begin(), {kSpeedup, speedup, {}});
    }
  }
}

}  // namespace rastersim
