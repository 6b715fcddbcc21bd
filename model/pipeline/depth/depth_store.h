#pragma once

#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/depth/depth_buffer.h"
#include "model/pipeline/depth/depth_line.h"
#include "model/pipeline/depth/depth_plane.h"

namespace rastersim {

// Hi-Z's table: for each last-level tile, bounds on the depth that it will hold once everything
// that has passed Hi-Z is written.
class TileBounds {
 public:
  TileBounds(const FrameFormat& format, const Machine& machine)
      : shift_(std::countr_zero(static_cast<unsigned>(machine.leaf_tile()))),
        tiles_per_row_(divide_up(format.width, machine.leaf_tile())),
        ranges_(tiles_per_row_ * divide_up(format.height, machine.leaf_tile())) {}

  void clear(DepthCode code) { std::ranges::fill(ranges_, DepthRange{code, code}); }
  int tile_of(Pixel x, Pixel y) const { return (y >> shift_) * tiles_per_row_ + (x >> shift_); }
  DepthRange& operator[](int tile) { return ranges_[tile]; }

 private:
  int shift_;
  int tiles_per_row_;
  std::vector<DepthRange> ranges_;
};

// From the depth test to Hi-Z: the tile's depths are known to lie in `range`.
struct BoundsUpdate {
  int tile;
  DepthRange range;
};

// The state that is laid out by screen position. Each part of it belongs to one engine.
struct DepthStore {
  DepthStore(const FrameFormat& format, const Machine& machine)
      : lines_per_square(machine.mode == PipelineMode::kTiled ? 0 : format.samples),
        values(format),
        bounds(format, machine),
        lines(values.square_count() * lines_per_square) {}

  // Starts the host's own cache misses for a square's first `samples` sample indices, so that they
  // overlap. It changes nothing in the model.
  [[gnu::always_inline]] void prefetch(int square, int samples) const {
    const DepthCode* codes = values.at({square, 0});
    for (int i = 0; i < samples * kMaxLanes; i += kBlockLanes) __builtin_prefetch(codes + i);
    __builtin_prefetch(lines.data() + square * lines_per_square);
  }

  int lines_per_square;  // 0 if depth is on chip.
  DepthBuffer values;
  TileBounds bounds;
  std::vector<DepthLine> lines;  // Square by square, each cut into runs of lanes.
};

}  // namespace rastersim
