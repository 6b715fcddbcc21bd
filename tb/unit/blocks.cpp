#include "tb/unit/blocks.h"

#include "model/core/errors.h"

namespace rastersim {
namespace {

constexpr int kMaxLatency = 64;

using Parameters = std::map<std::string, int>;

struct Limit {
  std::string key;
  int value;
  int low;
  int high;
};

struct Block {
  std::string top;
  std::string prefix;  // Of its latency and queue among the parameters of raster_core.
  StageSize size;
  int least_latency;
  Parameters parameters;
  std::vector<Limit> limits = {};
};

Block block_of(StageId stage, const Machine& m) {
  const auto tile = [&](std::size_t level) {
    return level < m.walker.tiles.size() ? m.walker.tiles[level] : 0;
  };
  switch (stage) {
    case StageId::kSetup:
      return {"raster_setup",
              "Setup",
              m.setup.size,
              5,
              {{"CullSmall", m.setup.cull_small}},
              {{"setup.triangles_per_cycle", m.setup.triangles_per_cycle, 1, 1},
               {"setup.culls_per_cycle", m.setup.culls_per_cycle, 1, 1},
               {"clip.triangles_per_cycle", m.clip.triangles_per_cycle, 1, 1},
               {"setup.interval", m.setup.interval, 1, (1 << kSetupStepBits) - 1}}};
    case StageId::kWalker:
      return {"raster_walker",
              "Walker",
              m.walker.size,
              1,
              {{"Tile0", tile(0)},
               {"Tile1", tile(1)},
               {"Tile2", tile(2)},
               {"ShortPath", m.walker.short_path}},
              {{"walker.tests_per_cycle", m.walker.tests_per_cycle, 1, 1}}};
    case StageId::kEdge:
      return {"raster_edge_unit",
              "Edge",
              m.edge.size,
              3,
              {{"SamplesPerCycle", m.edge.samples_per_cycle}}};
    case StageId::kQuad:
      return {"raster_quad_emitter",
              "Quad",
              m.quad.size,
              1,
              {{"QuadsPerCycle", std::min(m.quad.quads_per_cycle, m.footprint().pixels() / 4)}}};
    default:
      throw InputError("the stage " + std::string(stage_name(stage)) + " has no RTL");
  }
}

UnitSource bare_source(const std::string& top, const FrameFormat& format, const Machine& machine) {
  return {.top = top,
          .files = rtl_files(),
          .parameters = {{"StampWidth", machine.footprint().width},
                         {"StampHeight", machine.footprint().height},
                         {"GuardBandBits", format.guard_band_bits},
                         {"SubpixelBits", format.subpixel_bits}},
          .plain_clock = true};
}

void add_parameters(Block block, const std::string& prefix, UnitSource& source) {
  source.parameters.merge(block.parameters);
  source.parameters[prefix + "Latency"] = block.size.latency;
  source.parameters[prefix + "Queue"] = block.size.queue;
}

std::string refusal(const std::string& part, const std::string& key, const std::string& value,
                    const std::string& allowed) {
  return "the " + part + " RTL does not implement " + key + " = " + value + ", only " + allowed;
}

}  // namespace

std::optional<StageId> find_rtl_stage(std::string_view name) {
  const auto* const stage = std::ranges::find(kRtlStages, name, stage_name);
  return stage == kRtlStages.end() ? std::nullopt : std::optional(*stage);
}

std::optional<std::string> rtl_refusal(StageId stage, const Machine& machine) {
  const std::string name(stage_name(stage));
  if (std::ranges::count(kRtlStages, stage) == 0) return "the stage " + name + " has no RTL";
  if (stage == StageId::kWalker) {
    const Machine::Walker& walker = machine.walker;
    if (walker.traversal != "hierarchical") {
      return refusal(name, "walker.traversal", walker.traversal, "hierarchical");
    }
    if (walker.order != TileOrder::kRowMajor && walker.tiles.size() > 1) {
      return refusal(name, "walker.order", "morton", "row_major");
    }
  }
  Block block = block_of(stage, machine);
  block.limits.push_back({name + ".latency", block.size.latency, block.least_latency, kMaxLatency});
  for (const auto& [key, value, low, high] : block.limits) {
    if (value >= low && value <= high) continue;
    return refusal(name, key, std::to_string(value),
                   std::to_string(low) + (low == high ? "" : " to " + std::to_string(high)));
  }
  return std::nullopt;
}

std::optional<std::string> core_refusal(const Machine& machine) {
  for (const StageId stage : kRtlStages) {
    if (auto reason = rtl_refusal(stage, machine)) return reason;
  }
  return std::nullopt;
}

UnitSource block_source(StageId stage, const FrameFormat& format, const Machine& machine) {
  if (const auto reason = rtl_refusal(stage, machine)) throw InputError(*reason);
  const Block block = block_of(stage, machine);
  UnitSource source = bare_source(block.top, format, machine);
  add_parameters(block, "", source);
  return source;
}

UnitSource core_source(const FrameFormat& format, const Machine& machine) {
  if (const auto reason = core_refusal(machine)) throw InputError(*reason);
  UnitSource source = bare_source("raster_core", format, machine);
  for (const StageId stage : kRtlStages) {
    const Block block = block_of(stage, machine);
    add_parameters(block, block.prefix, source);
  }
  return source;
}

}  // namespace rastersim
