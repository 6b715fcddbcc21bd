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
  struct Layout {
    int tile_of(Pixel x, Pixel y) const { return (y >> shift) * tiles_per_row + (x >> shift); }

    int shift;
    int tiles_per_row;
  };

  TileBounds(const FrameFormat& format, const Machine& machine)
      : layout_{std::countr_zero(static_cast<unsigned>(machine.leaf_tile())),
                divide_up(format.width, machine.leaf_tile())},
        ranges_(layout_.tiles_per_row * divide_up(format.height, machine.leaf_tile())) {}

  void clear(DepthCode code) { std::ranges::fill(ranges_, DepthRange{code, code}); }
  int tile_of(Pixel x, Pixel y) const { return layout_.tile_of(x, y); }
  Layout layout() const { return layout_; }
  DepthRange& operator[](int tile) { return ranges_[tile]; }

 private:
  Layout layout_;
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

  // Starts the host's own cache misses for a square, so that they overlap. It changes
  // nothing in the model.
  [[gnu::always_inline]] void prefetch(int square) const {
    const DepthCode* codes = values.at({square, 0});
    for (int lane = 0; lane < kMaxLanes; lane += kBlockLanes) __builtin_prefetch(codes + lane);
    __builtin_prefetch(lines.data() + square * lines_per_square);
  }

  // The same for up to four sample indices.
  void prefetch_samples(int square) const {
    const DepthCode* codes = values.at({square, 0});
    const std::ptrdiff_t count = std::min<std::ptrdiff_t>(values.at({square + 1, 0}) - codes, 4 * kMaxLanes);
    for (int lane = 0; lane < count; lane += kBlockLanes) __builtin_prefetch(codes + lane);
    __builtin_prefetch(lines.data() + square * lines_per_square);
  }

  int lines_per_square;  // 0 if depth is on chip.
  DepthBuffer values;
  TileBounds bounds;
  std::vector<DepthLine> lines;  // Square by square, each cut into runs of lanes.
};

}  // namespace rastersim
