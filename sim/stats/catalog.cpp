#include "sim/stats/catalog.h"

#include <fmt/core.h>

#include "model/core/errors.h"
#include "model/pipeline/simd_target.h"
#include "model/pipeline/stats/gates.h"
#include "model/pipeline/traversal/registry.h"

namespace rastersim {
namespace {

void append(StatisticList& list, const StatisticList& more, const std::string& prefix = {}) {
  for (const Statistic& one : more) list.push_back({prefix + one.path, one.value, one.help});
}

std::string stage_prefix(StageId id) { return fmt::format("stages.{}.", stage_name(id)); }

StatisticList latency_statistics(const Histogram& histogram) {
  double sum = 0;
  Count count = 0;
  for (const auto& [cycles, times] : histogram.entries()) {
    sum += static_cast<double>(cycles) * static_cast<double>(times);
    count += times;
  }
  return {{"count", count, "How many were measured."},
          {"mean", ratio(sum, count), "Their mean, in cycles."},
          {"min", histogram.percentile(0), "The shortest."},
          {"p50", histogram.percentile(50), "The median."},
          {"p90", histogram.percentile(90), "The least that 90% do not exceed."},
          {"p99", histogram.percentile(99), "The least that 99% do not exceed."},
          {"max", histogram.percentile(100), "The longest."}};
}

double imbalance(const std::vector<EngineStatistics>& engines, Count Funnel::* counter) {
  Count most = 0;
  Count sum = 0;
  for (const EngineStatistics& engine : engines) {
    most = std::max(most, engine.funnel.*counter);
    sum += engine.funnel.*counter;
  }
  return sum == 0 ? 1 : ratio(most * std::ssize(engines), sum);
}

// Every added policy's, so that all points of a sweep have the same columns.
void add_policy_statistics(StatisticList& list, const Statistics& statistics) {
  const auto ours = std::ssize(list);
  for (const TraversalPolicy& policy : traversal_policies()) {
    for (const TraversalPolicy::Statistic& added : policy.statistics) {
      const std::string& path = added.path;
      const auto clash = std::ranges::find_if(list, [&path](const Statistic& other) {
        return (path + '.').starts_with(other.path + '.') || other.path.starts_with(path + '.');
      });
      if (clash != list.end()) {
        const bool shared_by_policies = clash - list.begin() >= ours && clash->path == path;
        if (shared_by_policies) continue;
        throw InputError(fmt::format("the statistic {} of traversal '{}' clashes with {}", path,
                                     policy.name, clash->path));
      }
      const auto counted = statistics.policy.find(path);
      list.push_back({path, counted == statistics.policy.end() ? 0 : counted->second, added.help});
    }
  }
}

}  // namespace

StatisticList stage_statistics(const StageTable& stages, Cycle cycles) {
  StatisticList list;
  for (const auto& [id, stage] : stages) {
    append(list,
           {{"busy", stage.busy, "Cycles in which it did a step."},
            {"starved", cycles - stage.busy - stage.blocked(), "Cycles in which it had no work."},
            {"blocked", stage.blocked(), "Cycles in which it had work and could not do it."},
            {"blocked_by.queue", stage.blocked_by(Stall::kQueue),
             "Blocked because the next stage had not made room."},
            {"blocked_by.memory", stage.blocked_by(Stall::kMemory),
             "Blocked by a transfer, or by the limit on transfers."},
            {"blocked_by.order", stage.blocked_by(Stall::kOrder),
             "Blocked until earlier depth writes were done."},
            {"blocked_by.limit", stage.blocked_by(Stall::kLimit),
             "Blocked because the shader had no room for another warp."},
            {"utilization", ratio(stage.busy - stage.spare, cycles),
             "The share of its peak rate that it used."},
            {"queue.items", stage.items, "Items that passed through its registers and queue."},
            {"queue.occupancy", ratio(stage.residence, cycles), "Items there, on average."},
            {"queue.residence", ratio(stage.residence, stage.items),
             "Cycles that an item spent there, on average."}},
           stage_prefix(id));
  }
  return list;
}

StatisticList frame_statistics(const Statistics& statistics, const Settings& settings, int frames) {
  const Funnel& f = statistics.funnel;
  const Cycle cycles = statistics.cycles;
  const double mhz = settings.machine.clock_mhz;
  const FrameFormat& format = settings.format;
  StatisticList list{
      {"cycles", cycles, "From the first triangle's offer until every stage is empty."},
      {"bottleneck", statistics.bottleneck(),
       "The stage that limits the rate, or memory, or none."},
      {"time.ms_per_frame", ratio(cycles, mhz * 1000 * frames),
       "At the machine's clock. Vertex, texture and colour work is not counted."}};
  append(list, funnel_statistics(f, settings));
  append(list,
         {{"triangles.per_cycle", ratio(f.triangles_submitted, cycles), "Submitted in a cycle."},
          {"quads.per_cycle", ratio(f.quads_shaded, cycles), "Shaded in a cycle."},
          {"pixels.per_cycle", ratio(f.pixels_covered, cycles),
           "Covered in a cycle, without those in tiles that Hi-Z rejected."},
          {"samples.overdraw", ratio(f.samples_passed, format.sample_count() * frames),
           "samples.passed over the samples in the frame."},
          {"memory.gb_per_second", ratio(f.bytes_read + f.bytes_written, cycles) * mhz / 1000,
           "At the machine's clock. Colour, texture and vertex traffic is not counted."},
          {"imbalance.stamps", imbalance(statistics.engines, &Funnel::stamps_tested),
           "The most stamps that an engine tested, over the mean. 1 is even."},
          {"imbalance.quads", imbalance(statistics.engines, &Funnel::quads_shaded),
           "The most quads that an engine shaded, over the mean."}});
  append(list, stage_statistics(statistics.stages(), cycles));
  append(list, latency_statistics(statistics.triangle_latency), "latency.triangle.");
  append(list, latency_statistics(statistics.quad_latency), "latency.quad.");
  add_policy_statistics(list, statistics);
  return list;
}

StatisticList run_statistics(const RunResult& result) {
  const Settings& settings = result.settings;
  StatisticList list{{"check", result.check(), "pass, fail or skipped."}};
  if (result.frames.empty()) return list;

  list.push_back({"frame_count", std::ssize(result.frames), "Frames that the statistics add up."});
  append(list, frame_statistics(result.total, settings, static_cast<int>(result.frames.size())));
  for (const auto& [id, counts] : result.total.stages()) {
    list.push_back({stage_prefix(id) + "timing_basis",
                    result.rtl_timed.contains(id) ? "rtl" : "formula",
                    "What its timing is checked against at these settings: rtl or formula."});
  }
  append(list, {{"sram_bits", sram_bits(settings.format, settings.machine),
                 "Bits in the machine's queues, tables and caches."},
                {"cost.gates", estimated_gates(settings.format, settings.machine),
                 "NAND2 equivalents of setup, walkers, edge units and quad emitters, estimated "
                 "from synthesis. Queue storage and the other stages are not in it."},
                {"host.simulate_seconds", result.total.host_seconds,
                 "CPU time from vertices in memory to the last cycle. Loading, the check and "
                 "pictures are not in it."},
                {"host.simd", std::string(simd_target()),
                 "The instruction set that the host used. It changes no result."}});
  return list;
}

}  // namespace rastersim
