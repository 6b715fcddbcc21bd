#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/core/frame_format.h"

namespace rastersim {

inline constexpr int kMaxEngines = 16;
inline constexpr int kLineSamples = 64;  // In a line of the depth cache.

// What follows a stage's issue slot: latency - 1 elastic registers, then a FIFO that takes a cycle.
struct StageSize {
  int latency;
  int queue;

  int entries() const { return latency - 1 + queue; }
};

struct StampSize {
  Pixel width;
  Pixel height;

  int pixels() const { return width * height; }
  bool operator==(const StampSize&) const = default;
};

enum class PipelineMode : std::uint8_t { kImmediate, kTiled };
enum class BinPattern : std::uint8_t { kSkewed, kGrid, kColumns, kRows };
enum class TileOrder : std::uint8_t { kRowMajor, kMorton };
enum class Stamps : std::uint8_t { k2x2, k4x2, k4x4, k8x8 };

// Every timing and sizing parameter. None of them changes a pixel.
struct Machine {
  PipelineMode mode = PipelineMode::kImmediate;
  int clock_mhz = 1000;

  struct Clip {
    int triangles_per_cycle = 1;
    int cut_cycles = 16;
    StageSize size{2, 4};
  } clip;

  struct Tiler {
    int triangle_bytes = 48;
    int entry_bytes = 4;
    int prefetch = 64;
    bool store_depth = false;
    StageSize size{2, 4};
  } tiler;

  struct Setup {
    int triangles_per_cycle = 1;
    int interval = 1;
    int culls_per_cycle = 1;
    int attributes_per_cycle = 4;
    bool cull_small = true;
    StageSize size{5, 8};
  } setup;

  struct Engines {
    int count = 1;
    Pixel bin_size = 32;
    BinPattern bin_pattern = BinPattern::kSkewed;
    int queue = 16;
  } engines;

  struct Walker {
    std::string traversal = "hierarchical";
    std::vector<Pixel> tiles{32, 8};
    int tests_per_cycle = 1;
    TileOrder order = TileOrder::kRowMajor;
    bool short_path = true;
    StageSize size{1, 8};
    std::map<std::string, int> policy_settings;  // Those that added traversals declare.
  } walker;

  struct HiZ {
    bool enabled = true;
    int update_latency = 4;
    StageSize size{5, 4};
  } hiz;

  struct Edge {
    Stamps stamp = Stamps::k4x4;
    int units = 1;
    int samples_per_cycle = 1;
    StageSize size{3, 2};
  } edge;

  struct Quad {
    int quads_per_cycle = 4;
    StageSize size{1, 4};
  } quad;

  struct EarlyZ {
    int samples_per_cycle = 1;
    StageSize size{3, 128};
  } early_z;

  struct DepthCache {
    int kilobytes = 64;
    int ways = 4;
    int misses_in_flight = 64;
    bool write_back = true;
    bool fast_clear = true;
    bool compression = true;
    int decompress_latency = 8;
  } zcache;

  struct Memory {
    int latency = 100;
    int channels = 8;
    int bytes_per_cycle = 32;
  } memory;

  struct ShaderCores {
    int warp_quads = 8;
    int quads_per_cycle = 8;
    int latency = 32;
    int quads_in_flight = 256;
    int timeout = 16;
  } shader;

  // `traversals` are the names that walker.traversal takes.
  void declare(SettingTable& table, const std::vector<std::string>& traversals);
  void validate(const FrameFormat& format) const;  // Throws InputError with the two keys.

  // The pixels that an engine's edge units test together: one stamp each, side by side.
  StampSize footprint() const;

  // The walker's last level, which is also Hi-Z's tile.
  Pixel leaf_tile() const { return walker.tiles.back(); }

  // Triangles that the links before the engines can carry in a cycle.
  int front_end_width() const;

  // From the acceptance of a triangle to the earliest offer of the next.
  Cycle offer_gap() const { return front_end_width() == 1 ? 1 : 0; }

  // Whether the screen is cut into bins.
  bool binned() const { return engines.count > 1 || mode == PipelineMode::kTiled; }
};

}  // namespace rastersim
