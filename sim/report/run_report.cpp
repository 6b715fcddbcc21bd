#include "sim/report/run_report.h"

#include <nlohmann/json.hpp>
#include <numeric>

#include "sim/report/assets.h"
#include "sim/report/page.h"
#include "sim/report/thumbnail.h"
#include "sim/settings/printing.h"
#include "sim/stats/catalog.h"

namespace rastersim {
namespace {

using nlohmann::json;

constexpr Pixel kPictureSide = 960;
constexpr std::size_t kDrawsShown = 12;
constexpr std::size_t kNameBytes = 200;
constexpr std::size_t kFrameBars = 200;

Cycle cycles_of(const FrameResult& frame) {
  return std::get<Count>(find_statistic(frame.statistics, "cycles"));
}

json bins_json(const std::vector<Bin>& bins) {
  json list = json::array();
  for (const Bin& bin : bins) {
    list.push_back({{"low", bin.low}, {"high", bin.high}, {"count", bin.count}});
  }
  return list;
}

json maps_json(const FrameProfile& profile) {
  const auto map = [&](Count FrameProfile::Cell::* field) {
    std::vector<Count> values;
    values.reserve(profile.cells().size());
    for (const FrameProfile::Cell& cell : profile.cells()) values.push_back(cell.*field);
    return values;
  };
  using Cell = FrameProfile::Cell;
  return {{"size", profile.cell_size()},       {"columns", profile.columns()},
          {"cycles", map(&Cell::edge_cycles)}, {"passed", map(&Cell::samples_passed)},
          {"lanes", map(&Cell::lanes_shaded)}, {"helpers", map(&Cell::helpers)},
          {"kills", map(&Cell::hiz_kills)}};
}

json timeline_json(const FrameProfile& profile, int engines) {
  const Timeline& timeline = profile.timeline();
  const Queues& queues = profile.queues();
  json data{{"width", timeline.width()}};
  for (const StageId receiver : {StageId::kClip, StageId::kEdge, StageId::kQuad, StageId::kExit}) {
    data["into"][stage_name(receiver)] = timeline.item_rate(receiver);
  }
  for (int engine = 0; engine < engines; ++engine) {
    data["engines"].push_back(timeline.stamp_rate(engine));
  }
  for (const StageId stage : queues.stages()) {
    data["queues"].push_back({{"stage", stage_name(stage)},
                              {"known", queues.known(stage)},
                              {"capacity", queues.capacity(stage)},
                              {"copies", Queues::in_each_engine(stage) ? engines : 1},
                              {"held", timeline.occupancy(stage)}});
  }
  return data;
}

json costliest_draws(const FrameResult& frame, const std::vector<Cycle>& cycles) {
  std::vector<int> order(cycles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int draw) { return std::pair(-cycles[draw], draw); });
  order.resize(std::min(order.size(), kDrawsShown));
  json list = json::array();
  for (const int index : order) {
    const DrawResult& draw = frame.draws[index];
    list.push_back({{"index", index},
                    {"name", draw.name.substr(0, kNameBytes)},
                    {"cycles", cycles[index]},
                    {"triangles", draw.funnel.triangles_submitted},
                    {"stamps", draw.funnel.stamps_tested},
                    {"quads", draw.funnel.quads_shaded},
                    {"pixels", draw.funnel.pixels_shaded}});
  }
  return list;
}

// The slowest of each run of frames, when there are too many for a bar each.
json slowest_frames(const std::vector<FrameResult>& frames) {
  json list = json::array();
  const std::size_t run = divide_up(frames.size(), kFrameBars);
  for (std::size_t first = 0; first < frames.size(); first += run) {
    const auto some = std::span(frames).subspan(first, std::min(run, frames.size() - first));
    const FrameResult& slowest = *std::ranges::max_element(some, {}, cycles_of);
    list.push_back(
        {{"index", &slowest - frames.data()},
         {"cycles", cycles_of(slowest)},
         {"bottleneck", statistic_text(find_statistic(slowest.statistics, "bottleneck"))}});
  }
  return list;
}

json settings_json(const Settings& settings) {
  Settings defaults;
  SettingTable table;
  defaults.declare(table);
  json list = json::array();
  for (const auto& [key, value] : settings.values()) {
    // Where a workload key was not assigned, the workload's own value was used.
    if (is_workload_key(key) && !settings.overrides.contains(key)) continue;
    const Setting& usual = table.find(key);
    list.push_back({{"key", key},
                    {"value", value_text(value)},
                    {"changed", is_workload_key(key) || value != usual.value()},
                    {"help", usual.help}});
  }
  return list;
}

json failure_json(const Failure& failure) {
  json data{{"message", failure.message}, {"frame", failure.frame}};
  if (failure.mismatch) data["pixel"] = {failure.mismatch->x, failure.mismatch->y};
  return data;
}

}  // namespace

void RunReport::begin_frame(const Frame& frame, int index) {
  running_.emplace(Watched{index, {format_, machine_}, area_bins(frame, format_, machine_)});
}

void RunReport::on_handoffs(std::span<const Handoff> handoffs) {
  running_->profile.on_handoffs(handoffs);
}

void RunReport::on_depth_results(std::span<const DepthResult> results) {
  running_->profile.on_depth_results(results);
}

void RunReport::end_frame(std::span<const DepthCode> /*depth*/, bool /*last*/) {
  finished_ = std::exchange(running_, std::nullopt);
}

void RunReport::write(std::ostream& out, const RunResult& result, const Image& picture) {
  json data{{"workload", result.workload},
            {"width", format_.width},
            {"height", format_.height},
            {"samples", format_.samples},
            {"rtl", result.rtl},
            {"settings", settings_json(result.settings)},
            {"frames", slowest_frames(result.frames)},
            {"triangleLatency", bins_json(latency_bins(result.total.triangle_latency))},
            {"quadLatency", bins_json(latency_bins(result.total.quad_latency))}};
  for (const Statistic& statistic : run_statistics(result)) {
    std::visit([&](const auto& value) { data["statistics"][statistic.path] = value; },
               statistic.value);
  }
  if (result.failure) data["failure"] = failure_json(*result.failure);
  if (finished_) {
    const FrameResult& frame = result.frames.at(finished_->index);
    FrameProfile& profile = finished_->profile;
    profile.finish(cycles_of(frame));
    data["frame"] = {{"index", finished_->index},
                     {"cycles", cycles_of(frame)},
                     {"picture", thumbnail_url(picture, kPictureSide)},
                     {"maps", maps_json(profile)},
                     {"timeline", timeline_json(profile, machine_.engines.count)},
                     {"areas", bins_json(finished_->areas)},
                     {"drawCount", frame.draws.size()},
                     {"draws", costliest_draws(frame, profile.draw_cycles())}};
  }
  write_page(out, assets::kRunScript, data);
}

}  // namespace rastersim
