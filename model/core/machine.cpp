#include "model/core/machine.h"

#include <algorithm>
#include <array>
#include <bit>

#include "model/core/errors.h"
#include "model/core/setting_table.h"

namespace rastersim {
namespace {

constexpr int kMaxQueue = 65536;
constexpr int kMaxLatency = 1024;
constexpr int kMaxWait = 1'000'000'000;
constexpr int kMaxTile = 256;
constexpr int kMaxFootprint = 64;
constexpr const char* kTrianglesPerLane = "Triangles, for each lane of the front end,";

const std::vector<std::string> kStampNames{"2x2", "4x2", "4x4", "8x8"};
constexpr std::array<int, 4> kStampPixels{4, 8, 16, 64};

void declare_size(SettingTable& table, const std::string& stage, StageSize& size,
                  const std::string& items, int min_latency = 1) {
  table.integer(stage + ".latency", size.latency, min_latency, kMaxLatency,
                "Cycles through the stage when nothing stalls.");
  table.integer(stage + ".queue", size.queue, 2, kMaxQueue, items + " in its output queue.");
}

void declare_front_end(SettingTable& table, Machine& m) {
  table.integer("clip.triangles_per_cycle", m.clip.triangles_per_cycle, 1, 16,
                "Triangles that enter the pipeline in a cycle.");
  table.integer("clip.cut_cycles", m.clip.cut_cycles, 0, kMaxWait,
                "Extra cycles for a triangle that crosses a clip plane.");
  declare_size(table, "clip", m.clip.size, kTrianglesPerLane);

  table.integer("tiler.triangle_bytes", m.tiler.triangle_bytes, 1, 192,
                "Bytes stored for a triangle, and read back for each of its bins.");
  table.integer("tiler.entry_bytes", m.tiler.entry_bytes, 1, 64, "Bytes of a bin list's entry.");
  table.integer("tiler.prefetch", m.tiler.prefetch, 1, kMaxQueue,
                "Memory transfers that the tiler keeps in flight.");
  table.flag("tiler.store_depth", m.tiler.store_depth, "Write each bin's depth to memory.");
  declare_size(table, "tiler", m.tiler.size, kTrianglesPerLane);

  table.integer("setup.triangles_per_cycle", m.setup.triangles_per_cycle, 1, 16,
                "Setup units: each starts a triangle every setup.interval cycles.");
  table.integer("setup.interval", m.setup.interval, 1, kMaxWait,
                "Cycles that a setup unit spends on a triangle, at least.");
  table.integer("setup.culls_per_cycle", m.setup.culls_per_cycle, 1, 16,
                "Culled triangles dropped in a cycle.");
  table.integer("setup.attributes_per_cycle", m.setup.attributes_per_cycle, 1, 128,
                "Scalar attributes that a setup unit prepares in a cycle.");
  table.flag("setup.cull_small", m.setup.cull_small,
             "Shrink a triangle's box to the samples in it, and cull it if there are none.");
  declare_size(table, "setup", m.setup.size, kTrianglesPerLane, 2);

  table.integer("engines.count", m.engines.count, 1, kMaxEngines, "Raster engines.");
  table.power_of_two("engines.bin_size", m.engines.bin_size, 8, 1024,
                     "Side in pixels of the bins that engines share out and tiled mode draws.");
  table.choice("engines.bin_pattern", m.engines.bin_pattern, {"skewed", "grid", "columns", "rows"},
               "How bins are dealt to engines.");
  table.integer("engines.queue", m.engines.queue, 2, 4096,
                "Triangles that wait for each engine, when there are several.");
}

bool store_tiles(const std::vector<double>& values, std::vector<Pixel>& tiles) {
  if (values.empty() || values.size() > 3) return false;
  std::vector<Pixel> sizes;
  for (const double value : values) {
    if (value < 2 || value > kMaxTile) return false;
    const auto size = static_cast<Pixel>(value);
    if (size != value || !std::has_single_bit(static_cast<unsigned>(size))) return false;
    if (!sizes.empty() && size >= sizes.back()) return false;
    sizes.push_back(size);
  }
  tiles = sizes;
  return true;
}

void declare_walker(SettingTable& table, Machine::Walker& walker,
                    const std::vector<std::string>& traversals) {
  table.indexed_choice(
      "walker.traversal", traversals,
      [&walker, traversals](int index) { walker.traversal = traversals[index]; },
      [&walker, traversals] {
        return static_cast<int>(std::ranges::find(traversals, walker.traversal) -
                                traversals.begin());
      },
      "How the walker finds a triangle's tiles.");
  table.list(
      "walker.tiles", "one to three falling powers of two from 256 to 2, such as 32:8",
      [&walker](const std::vector<double>& values) { return store_tiles(values, walker.tiles); },
      [&walker] { return std::vector<double>(walker.tiles.begin(), walker.tiles.end()); },
      "Tile side at each level. The last is what Hi-Z and the edge unit get, in every traversal.");
  table.integer("walker.tests_per_cycle", walker.tests_per_cycle, 1, 64,
                "Tiles that the hierarchical walk tests in a cycle.");
  table.choice("walker.order", walker.order, {"row_major", "morton"},
               "Order of the tiles inside a larger one.");
  table.flag("walker.short_path", walker.short_path,
             "A triangle inside one last-level tile skips the levels above.");
  declare_size(table, "walker", walker.size, "Tiles");
}

void declare_engine(SettingTable& table, Machine& m) {
  table.flag("hiz.enabled", m.hiz.enabled, "Reject and accept tiles by their depth bounds.");
  table.integer("hiz.update_latency", m.hiz.update_latency, 1, kMaxWait,
                "Cycles for a tile's new bound to reach Hi-Z from the depth test.");
  declare_size(table, "hiz", m.hiz.size, "Tiles");

  table.choice("edge.stamp", m.edge.stamp, kStampNames, "Pixels that a unit tests in a cycle.");
  table.power_of_two("edge.units", m.edge.units, 1, 16,
                     "Edge units in an engine. They test neighbouring stamps in step.");
  table.power_of_two("edge.samples_per_cycle", m.edge.samples_per_cycle, 1, kMaxSamples,
                     "Samples of each pixel tested in a cycle.");
  declare_size(table, "edge", m.edge.size, "Stamps", 2);

  table.integer("quad.quads_per_cycle", m.quad.quads_per_cycle, 1, 16,
                "Quads emitted, and depth-tested, in a cycle.");
  declare_size(table, "quad", m.quad.size, "Groups of quads");

  table.power_of_two("early_z.samples_per_cycle", m.early_z.samples_per_cycle, 1, kMaxSamples,
                     "Samples of each pixel depth-tested in a cycle.");
  declare_size(table, "early_z", m.early_z.size, "Groups of quads, waiting for depth or tested,");

  table.integer("shader.warp_quads", m.shader.warp_quads, 1, 64, "Quads in a warp.");
  table.integer("shader.quads_per_cycle", m.shader.quads_per_cycle, 1, 1024,
                "Quad-wide shader units behind each engine.");
  table.integer("shader.latency", m.shader.latency, 1, kMaxWait,
                "Cycles from a warp's last issue cycle to its exit.");
  table.integer("shader.quads_in_flight", m.shader.quads_in_flight, 1, 1 << 20,
                "Room for quads in an engine's shader, taken a whole warp at a time.");
  table.integer("shader.timeout", m.shader.timeout, 1, kMaxWait,
                "Cycles after its first quad at which a partial warp is sent.");
}

void declare_memory(SettingTable& table, Machine& m) {
  table.power_of_two("zcache.kilobytes", m.zcache.kilobytes, 1, 4096,
                     "Size of each engine's depth cache. A line holds 64 samples.");
  table.power_of_two("zcache.ways", m.zcache.ways, 1, 64, "Lines in a set.");
  table.integer("zcache.misses_in_flight", m.zcache.misses_in_flight, 1, 4096,
                "Line reads in flight for each engine, and as many writes.");
  table.flag("zcache.write_back", m.zcache.write_back,
             "Write a line when it leaves the cache. If false, every write goes to memory.");
  table.flag("zcache.fast_clear", m.zcache.fast_clear,
             "Clear by a flag for each line, with no memory traffic.");
  table.flag("zcache.compression", m.zcache.compression,
             "Store a line of one to three planes in as many quarters of its size.");
  table.integer("zcache.decompress_latency", m.zcache.decompress_latency, 0, kMaxLatency,
                "Extra cycles to read a compressed line.");

  table.integer("memory.latency", m.memory.latency, 0, kMaxWait,
                "Cycles from the end of a transfer on its channel to its completion.");
  table.integer("memory.channels", m.memory.channels, 1, 64,
                "Channels, interleaved every 256 bytes.");
  table.integer("memory.bytes_per_cycle", m.memory.bytes_per_cycle, 1, 4096,
                "Bandwidth of one channel.");
}

[[noreturn]] void conflict(const std::string& first, const std::string& second,
                           const std::string& reason) {
  throw InputError(first + " conflicts with " + second + ": " + reason);
}

std::string named(const std::string& key, int value) { return key + " = " + std::to_string(value); }

}  // namespace

void Machine::declare(SettingTable& table, const std::vector<std::string>& traversals) {
  table.choice("pipeline.mode", mode, {"immediate", "tiled"},
               "Draw triangles as they come, or bin the pass and draw each bin on chip.");
  table.integer("pipeline.clock_mhz", clock_mhz, 1, 100'000,
                "The clock, for milliseconds, GB/s and SystemC time.");
  declare_front_end(table, *this);
  declare_walker(table, walker, traversals);
  declare_engine(table, *this);
  declare_memory(table, *this);
}

void Machine::validate(const FrameFormat& format) const {
  const std::string stamp = "edge.stamp = " + kStampNames[static_cast<int>(edge.stamp)];
  const std::string units = named("edge.units", edge.units);
  const std::string tile = "walker.tiles ending in " + std::to_string(leaf_tile());
  if (footprint().pixels() > kMaxFootprint) {
    conflict(stamp, units, "an engine tests at most 64 pixels in a cycle");
  }
  if (footprint().width > leaf_tile()) {
    conflict(edge.units > 1 ? stamp + " with " + units : stamp, tile,
             "the pixels tested in a cycle must fit in a tile");
  }
  if (binned() && engines.bin_size < leaf_tile()) {
    conflict(named("engines.bin_size", engines.bin_size), tile, "a tile must fit in a bin");
  }
  if (shader.quads_in_flight < shader.warp_quads) {
    conflict(named("shader.quads_in_flight", shader.quads_in_flight),
             named("shader.warp_quads", shader.warp_quads), "there must be room for one warp");
  }
  if (zcache.kilobytes * 1024 < zcache.ways * kLineSamples * depth_bytes(format.depth_format)) {
    conflict(named("zcache.kilobytes", zcache.kilobytes), named("zcache.ways", zcache.ways),
             "the cache must hold a line for each way");
  }
}

StampSize Machine::footprint() const {
  const auto pixels =
      static_cast<unsigned>(kStampPixels[static_cast<int>(edge.stamp)] * edge.units);
  const int bits = std::countr_zero(pixels);
  return {1 << (bits + 1) / 2, 1 << bits / 2};
}

int Machine::front_end_width() const {
  return std::max({clip.triangles_per_cycle, setup.triangles_per_cycle, setup.culls_per_cycle});
}

}  // namespace rastersim
