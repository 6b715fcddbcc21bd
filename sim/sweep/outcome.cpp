#include "sim/sweep/outcome.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "sim/settings/input_file.h"
#include "sim/stats/catalog.h"

namespace rastersim {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kLongestReason = 2000;
constexpr std::array<std::string_view, 4> kStatusNames{"ok", "failed", "impossible", "unfinished"};

template <class Variant>
Json json_of(const Variant& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

StatisticValue statistic_of(const Json& value) {
  if (value.is_number_integer()) return value.get<Count>();
  if (value.is_number()) return value.get<double>();
  return value.get<std::string>();
}

}  // namespace

std::string_view status_name(PointStatus status) {
  return kStatusNames.at(static_cast<std::size_t>(status));
}

Outcome outcome_of(const RunResult& result) {
  if (!result.failure) return {PointStatus::kOk, {}, run_statistics(result)};
  const Failure& failure = *result.failure;
  const std::string frame =
      failure.frame > 0 ? "frame " + std::to_string(failure.frame) + ": " : "";
  return failed_outcome(frame + failure.message);
}

Outcome failed_outcome(std::string_view message) {
  return {PointStatus::kFailed, reason_from(message), {{"check", "fail", {}}}};
}

std::string reason_from(std::string_view message) {
  return one_line(message.substr(0, kLongestReason));
}

std::string point_json(const Outcome& outcome, const std::string& workload,
                       const Settings& settings) {
  Json values = Json::object();
  for (const auto& [key, value] : settings.values()) values[key] = json_of(value);
  Json statistics = Json::object();
  for (const Statistic& one : outcome.statistics) statistics[one.path] = json_of(one.value);
  const Json point{{"version", kSweepVersion},
                   {"workload", workload},
                   {"status", status_name(outcome.status)},
                   {"reason", outcome.reason},
                   {"settings", std::move(values)},
                   {"statistics", std::move(statistics)}};
  return point.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::optional<Outcome> parse_point(std::string_view json) {
  try {
    const Json point = Json::parse(json);
    const auto* const name = std::ranges::find(kStatusNames, point.at("status").get<std::string>());
    if (point.at("version") != kSweepVersion || name == kStatusNames.end()) return std::nullopt;
    Outcome outcome{static_cast<PointStatus>(name - kStatusNames.begin()), point.at("reason")};
    const auto& statistics = point.at("statistics").get_ref<const Json::object_t&>();
    outcome.statistics.reserve(statistics.size());
    for (const auto& [path, value] : statistics) {
      outcome.statistics.push_back({path, statistic_of(value), {}});
    }
    return outcome;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::int64_t version_of(std::string_view json) {
  try {
    return Json::parse(json).at("version");
  } catch (const Json::exception&) {
    return 0;
  }
}

}  // namespace rastersim
