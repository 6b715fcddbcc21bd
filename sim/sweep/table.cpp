#include "sim/sweep/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/settings/input_file.h"
#include "sim/sweep/speedups.h"

namespace rastersim {
namespace {

constexpr int kMostLines = 100;

using Line = std::vector<std::string>;

std::string text_of(const Outcome& outcome, std::string_view path) {
  const auto found = std::ranges::find(outcome.statistics, path, &Statistic::path);
  if (found == outcome.statistics.end()) return "-";
  const auto* const number = std::get_if<double>(&found->value);
  return number != nullptr ? fmt::format("{:.3f}", *number) : statistic_text(found->value);
}

Line line_of(const std::string& name, Line values, const Line& results) {
  values.insert(values.begin(), name);
  values.insert(values.end(), results.begin(), results.end());
  return values;
}

std::string aligned(const std::vector<Line>& lines) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const Line& line : lines) {
    std::string cells = fmt::format("{:<{}}", line[0], widths[0]);
    for (std::size_t i = 1; i < line.size(); ++i) {
      cells += fmt::format("  {:>{}}", line[i], widths[i]);
    }
    text += one_line(cells) + '\n';
  }
  return text;
}

}  // namespace

std::string sweep_table(const DesignSpace& space, const std::vector<SweepRow>& rows) {
  Line keys;
  for (const Axis& axis : space.axes()) keys.push_back(axis.key);
  Line results{"cycles", "bottleneck"};
  if (space.has_baseline()) results.emplace_back(kSpeedup);
  std::vector<Line> lines{line_of("workload", keys, results)};

  for (int point = 0; point < space.size() && space.size() <= kMostLines; ++point) {
    const Outcome& outcome = rows[point].outcome;
    Line cells;
    for (const std::string& path : results) cells.push_back(text_of(outcome, path));
    if (outcome.status != PointStatus::kOk) cells[0] = status_name(outcome.status);
    lines.push_back(
        line_of(space.workloads()[space.workload_of(point)], space.values(point), cells));
  }
  if (space.has_baseline() && space.workloads().size() > 1 && space.combinations() <= kMostLines) {
    for (int point = 0; point < space.combinations(); ++point) {
      lines.push_back(line_of("geometric mean", space.values(point),
                              {"", "", text_of(rows[point].outcome, kMeanSpeedup)}));
    }
  }
  return lines.size() > 1 ? aligned(lines) : "";
}

}  // namespace rastersim
