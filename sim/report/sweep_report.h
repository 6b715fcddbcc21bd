#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "sim/stats/statistic.h"

namespace rastersim {

struct SweepReport {
  struct Key {
    std::string name;
    std::vector<std::string> values;           // In the order of the axis.
    std::optional<std::string> baseline = {};  // One of `values`.
  };

  struct Point {
    std::string workload;
    std::vector<std::string> values;  // One for each key.
    std::string failure = {};         // Why it has no result; empty if it has one.
    StatisticList statistics = {};    // Only numbers, `bottleneck` and `check` are used.
  };

  std::vector<Key> keys;

  // With a baseline, give each point's speed-up as the statistic `speedup`. The page adds their
  // geometric mean over the workloads.
  std::vector<Point> points;

  std::string title = {};               // Such as the study's name.
  std::string metric = {};              // The statistic shown first; by default speedup or cycles.
  std::vector<std::string> notes = {};  // Lines under the title, such as the fixed settings.
};

// One HTML file that works offline.
void write_sweep_report(std::ostream& out, const SweepReport& report);

}  // namespace rastersim
