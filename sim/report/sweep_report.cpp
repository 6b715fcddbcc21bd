#include "sim/report/sweep_report.h"

#include <map>
#include <nlohmann/json.hpp>

#include "sim/report/assets.h"
#include "sim/report/page.h"
#include "sim/settings/settings.h"

namespace rastersim {
namespace {

using nlohmann::json;

// Names each numeric statistic once, since points need not have the same ones.
class Columns {
 public:
  json row(const StatisticList& statistics) {
    json values = json::array();
    for (const Statistic& statistic : statistics) {
      if (std::holds_alternative<std::string>(statistic.value)) continue;
      const auto [entry, added] = indices_.try_emplace(statistic.path, indices_.size());
      if (added) names.push_back(statistic.path);
      json& slot = values[entry->second];
      std::visit([&](const auto& value) { slot = value; }, statistic.value);
    }
    return values;
  }

  std::vector<std::string> names;

 private:
  std::map<std::string, std::size_t> indices_;
};

// Whether runs that differ in the key do different jobs, and not one job on different machines.
bool changes_work(std::string_view key) {
  return is_workload_key(key) || key.starts_with("frame.") || key == "size";
}

std::string text_of(const StatisticList& statistics, std::string_view path) {
  const auto found = std::ranges::find(statistics, path, &Statistic::path);
  return found == statistics.end() ? "" : statistic_text(found->value);
}

}  // namespace

void write_sweep_report(std::ostream& out, const SweepReport& report) {
  json keys = json::array();
  for (const SweepReport::Key& key : report.keys) {
    keys.push_back({{"name", key.name},
                    {"values", key.values},
                    {"baseline", key.baseline ? json(*key.baseline) : json()},
                    {"changesWork", changes_work(key.name)}});
  }
  Columns columns;
  json points = json::array();
  for (const SweepReport::Point& point : report.points) {
    points.push_back({{"workload", point.workload},
                      {"values", point.values},
                      {"failure", point.failure},
                      {"check", text_of(point.statistics, "check")},
                      {"bottleneck", text_of(point.statistics, "bottleneck")},
                      {"numbers", point.failure.empty() ? columns.row(point.statistics) : json()}});
  }
  write_page(out, assets::kSweepScript,
             {{"title", report.title},
              {"metric", report.metric},
              {"notes", report.notes},
              {"keys", std::move(keys)},
              {"columns", columns.names},
              {"points", std::move(points)}});
}

}  // namespace rastersim
