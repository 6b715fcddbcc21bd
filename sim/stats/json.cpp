#include "sim/stats/json.h"

#include <bit>
#include <nlohmann/json.hpp>

#include "sim/stats/catalog.h"

namespace rastersim {
namespace {

using Json = nlohmann::ordered_json;

// Users' names may not be UTF-8.
std::string text_of(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class Variant>
void put(Json& root, std::string_view path, const Variant& value) {
  Json* node = &root;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('.', start), path.size());
    node = &(*node)[std::string(path.substr(start, end - start))];
    start = end + 1;
  }
  std::visit([node](const auto& held) { *node = held; }, value);
}

void put(Json& root, const StatisticList& list) {
  for (const Statistic& statistic : list) put(root, statistic.path, statistic.value);
}

// Four buckets to each doubling, so that none is wider than a quarter of its values.
Json buckets_of(const Histogram& histogram) {
  Json buckets = Json::array();
  for (const auto& [cycles, count] : histogram.entries()) {
    const auto width = std::max<Cycle>(
        1, static_cast<Cycle>(std::bit_floor(static_cast<std::uint64_t>(cycles))) / 4);
    const Cycle low = cycles / width * width;
    if (buckets.empty() || buckets.back()["min"] != low) {
      buckets.push_back({{"min", low}, {"max", low + width - 1}, {"count", 0}});
    }
    buckets.back()["count"] = buckets.back()["count"].get<Count>() + count;
  }
  return buckets;
}

Json failure_of(const Failure& failure) {
  Json json{{"message", failure.message}, {"frame", failure.frame}};
  if (const auto& at = failure.mismatch) {
    json.update({{"triangle", at->triangle},
                 {"pixel", {at->x, at->y}},
                 {"sample", at->sample},
                 {"stage", at->stage},
                 {"engine", at->engine},
                 {"cycle", at->cycle},
                 {"expected", at->expected},
                 {"actual", at->actual}});
  }
  return json;
}

Json head_of(const RunResult& result) {
  Json json{{"version", kStatisticsVersion}, {"workload", result.workload}, {"rtl", result.rtl}};
  if (result.failure) json["failure"] = failure_of(*result.failure);
  put(json, run_statistics(result));
  if (!result.frames.empty()) {
    json["latency"]["triangle"]["histogram"] = buckets_of(result.total.triangle_latency);
    json["latency"]["quad"]["histogram"] = buckets_of(result.total.quad_latency);
  }
  for (const auto& [key, value] : result.settings.values()) put(json["settings"], key, value);
  return json;
}

// An array that is written as it is made, an entry a line, so that long ones take no memory.
class Rows {
 public:
  Rows(std::ostream& out, std::string_view name) : out_(out) {
    out << ",\n  \"" << name << "\": [";
  }
  ~Rows() { out_ << "\n  ]"; }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  // Every row has the same paths, so its object is built once.
  void add(const StatisticList& list) {
    const char* const separator = row_.is_null() ? "\n    " : ",\n    ";
    put(row_, list);
    out_ << separator << text_of(row_);
  }

 private:
  std::ostream& out_;
  Json row_;
};

void write_engines(Rows&& rows, const RunResult& result) {
  for (const EngineStatistics& engine : result.total.engines) {
    StatisticList list = funnel_statistics(engine.funnel, result.settings);
    std::ranges::move(stage_statistics(engine.stages, result.total.cycles),
                      std::back_inserter(list));
    rows.add(list);
  }
}

void write_frames(Rows&& rows, const RunResult& result) {
  for (const FrameResult& frame : result.frames) rows.add(frame.statistics);
}

void write_draws(Rows&& rows, const RunResult& result) {
  for (Count frame = 0; frame < std::ssize(result.frames); ++frame) {
    for (const DrawResult& draw : result.frames[frame].draws) {
      StatisticList list = funnel_statistics(draw.funnel, result.settings);
      list.insert(list.begin(),
                  {{"name", draw.name, {}}, {"frame", frame, {}}, {"pass", Count{draw.pass}, {}}});
      rows.add(list);
    }
  }
}

}  // namespace

void write_json(std::ostream& out, const RunResult& result) {
  const std::string head = text_of(head_of(result), 2);
  out << std::string_view(head).substr(0, head.rfind('\n'));
  write_engines({out, "engines"}, result);
  write_frames({out, "frames"}, result);
  write_draws({out, "draws"}, result);
  out << "\n}\n";
}

}  // namespace rastersim
