#include "sim/sweep/summary.h"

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
    for (std::size_t i = 1; i < line.size(); ++i)
      cells += fmt::format("  {:>{}}", line[i], widths[i]);
    text += one_line(cells) + '\n';
  }
  return text;
}

std::vector<std::string> notes_on(const Study& study) {
  std::string fixed;
  const auto add = [&fixed](const std::string& key, const std::string& value) {
    if (!value.empty()) fixed += fmt::format("{}{} = {}", fixed.empty() ? "" : ", ", key, value);
  };
  const auto varied = [&study](std::string_view key) {
    return std::ranges::find(study.varied, key, &VariedKey::key) != study.varied.end();
  };
  if (!varied(kArchKey)) add("arch", study.arch.empty() ? "default" : study.arch);
  if (!varied(kSizeKey)) add("size", study.size);
  for (auto set = study.sets.begin(); set != study.sets.end(); ++set) {
    const bool last = std::ranges::find(set + 1, study.sets.end(), set->key, &Assignment::key) ==
                      study.sets.end();
    if (last && !varied(set->key)) add(set->key, set->value);
  }
  add("rtl", study.rtl);
  if (fixed.empty()) return {};
  return {"Fixed: " + fixed};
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

SweepReport sweep_report(const Study& study, const DesignSpace& space, std::vector<SweepRow> rows) {
  SweepReport report{{}, {}, study.title, study.metric, notes_on(study)};
  for (const auto& [key, values, baseline] : space.axes()) {
    report.keys.push_back({key, values});
    if (baseline) report.keys.back().baseline = values[*baseline];
  }
  for (auto& [point, outcome] : rows) {
    std::erase_if(outcome.statistics,
                  [](const Statistic& one) { return one.path == kMeanSpeedup; });
    const bool ok = outcome.status == PointStatus::kOk;
    report.points.push_back(
        {space.workloads()[space.workload_of(point)], space.values(point),
         ok ? "" : fmt::format("{}: {}", status_name(outcome.status), outcome.reason),
         std::move(outcome.statistics)});
  }
  return report;
}

}  // namespace rastersim
