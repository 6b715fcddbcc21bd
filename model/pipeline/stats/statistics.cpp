#include "model/pipeline/stats/statistics.h"

#include <algorithm>

namespace rastersim {
namespace {

void add(StageTable& sum, const StageTable& part) {
  for (const auto& [id, counts] : part) sum[id] += counts;
}

// The cycles that a stage would need even if its neighbours never held it up.
Cycle demand(const StageCounts& counts) {
  return counts.busy - counts.spare + counts.blocked() - counts.blocked_by(Stall::kQueue);
}

}  // namespace

Statistics& Statistics::operator+=(const Statistics& other) {
  cycles += other.cycles;
  funnel += other.funnel;
  draws.insert(draws.end(), other.draws.begin(), other.draws.end());
  add(front_end, other.front_end);
  engines.resize(other.engines.size());
  for (std::size_t i = 0; i < engines.size(); ++i) {
    engines[i].funnel += other.engines[i].funnel;
    add(engines[i].stages, other.engines[i].stages);
  }
  for (const auto& [name, count] : other.policy) policy[name] += count;
  triangle_latency += other.triangle_latency;
  quad_latency += other.quad_latency;
  host_seconds += other.host_seconds;
  return *this;
}

StageTable Statistics::stages() const {
  StageTable table = front_end;
  for (const EngineStatistics& engine : engines) {
    for (const auto& [id, counts] : engine.stages) {
      const auto [entry, added] = table.try_emplace(id, counts);
      if (!added && demand(counts) > demand(entry->second)) entry->second = counts;
    }
  }
  return table;
}

std::string Statistics::bottleneck() const {
  const StageTable table = stages();
  const auto worst =
      std::ranges::max_element(table, {}, [](const auto& entry) { return demand(entry.second); });
  if (worst == table.end() || demand(worst->second) == 0) return "none";

  // Memory is to blame if waiting for it is most of that stage's demand, or is what puts it first.
  const Cycle waits = worst->second.blocked_by(Stall::kMemory);
  const Cycle own = demand(worst->second) - waits;
  const bool overtaken = std::ranges::any_of(table, [&](const auto& entry) {
    return entry.first != worst->first && demand(entry.second) >= own;
  });
  if (waits > own || (waits > 0 && overtaken)) return "memory";
  return std::string(stage_name(worst->first));
}

}  // namespace rastersim
