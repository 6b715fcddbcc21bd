#include "model/pipeline/stats/statistics.h"

namespace rastersim {
namespace {

constexpr Count kPixelBits = 15;
constexpr Count kTagBits = 8;  // Names the triangle's record.
constexpr Count kBoxBits = 4 * kPixelBits;

Count entries(StageSize size) { return size.latency - 1 + size.queue; }

}  // namespace

Count sram_bits(const FrameFormat& format, const Machine& machine) {
  const Count coordinate = format.guard_band_bits + format.subpixel_bits;
  const Count depth =
      format.depth_format == DepthFormat::kD24 ? 24 : 8 * depth_bytes(format.depth_format);
  const Count edge_values = 3 * (2 * coordinate + 2);
  const Count coefficients = 3 * (2 * (coordinate + 1) + 1);
  const Count depth_plane = Count{3} * 64 + 2 * depth;
  const Count screen_triangle = 3 * (2 * coordinate + 32);
  const Count region = coefficients + edge_values + depth_plane + kBoxBits;
  const Count tile = coefficients + edge_values + kBoxBits + kTagBits;
  const Count stamp_header = edge_values + 2 * kPixelBits + kTagBits;
  const Count stamp = stamp_header + machine.footprint().pixels() * format.samples;
  const Count group = stamp_header + machine.quad.quads_per_cycle * (4 + 4 * format.samples);
  const bool tiled = machine.mode == PipelineMode::kTiled;

  const Count lane =
      (entries(machine.clip.size) + (tiled ? entries(machine.tiler.size) : 0)) * screen_triangle +
      entries(machine.setup.size) * region;
  Count shared = lane * machine.front_end_width();
  Count engine = entries(machine.walker.size) * tile + entries(machine.edge.size) * stamp +
                 (entries(machine.quad.size) + entries(machine.early_z.size)) * group;
  if (machine.engines.count > 1) engine += machine.engines.queue * region;
  if (machine.hiz.enabled) engine += entries(machine.hiz.size) * tile;

  const Pixel leaf = machine.leaf_tile();
  const Count bounds = machine.hiz.enabled ? 2 * depth : 0;
  if (tiled) {
    const Count bin_pixels = Count{machine.engines.bin_size} * machine.engines.bin_size;
    shared += Count{8} * machine.tiler.prefetch * machine.tiler.triangle_bytes;
    engine += bin_pixels * format.samples * depth + bin_pixels / (leaf * leaf) * bounds;
  } else {
    const Count cache = Count{machine.zcache.kilobytes} * 1024 * 8;
    const Count cache_lines = cache / (kLineSamples * 8 * depth_bytes(format.depth_format));
    const Count frame_lines =
        Count{divide_up(format.width, 8)} * divide_up(format.height, 8) * format.samples;
    const Count line_flags =
        (machine.zcache.fast_clear ? 1 : 0) + (machine.zcache.compression ? 2 : 0);
    engine += cache + cache_lines * 24;
    shared += Count{divide_up(format.width, leaf)} * divide_up(format.height, leaf) * bounds +
              frame_lines * line_flags;
  }
  return shared + engine * machine.engines.count;
}

}  // namespace rastersim
