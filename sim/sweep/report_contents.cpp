#include "sim/sweep/report_contents.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/sweep/speedups.h"

namespace rastersim {
namespace {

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
