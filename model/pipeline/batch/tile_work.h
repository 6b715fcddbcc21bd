#pragma once

#include "model/pipeline/batch/burst.h"
#include "model/pipeline/batch/square_stamps.h"
#include "model/pipeline/traversal/pixel_edges.h"

// The host takes an engine's tiles in batches, all of one draw. Each stage first works out its
// arithmetic for the whole batch. The tiles then take their steps, one by one.
namespace rastersim {

inline constexpr int kBatchRegions = 16;
inline constexpr int kBatchTiles = 64;

struct RegionWork {
  PixelEdges edges;
  Cycle offered;
  Cycle accepted;
  std::size_t tiles_end;  // In the batch.
  int steps;              // If it has no tiles.
};

struct TileWork {
  // From the walker.
  Box box;
  RegionWork* region;
  const Triangle* triangle;
  int steps_before;  // That emit nothing.
  int steps_after;
  bool inside;

  // From Hi-Z. The rest is not worked out for a tile that it is sure to reject, and `hidden` is set
  // for the others that it rejects when their cycle comes.
  bool hidden;
  DepthHint hint;
  int index;
  DepthRange depths;

  // The 8x8 square that holds the tile, and where its first sample lies.
  int square;
  SamplePosition first_sample;

  // From early-Z and the edge unit, in the square's lanes.
  DepthCode bound;  // The tile's, after the test.
  const SquareStamps::List* stamps;
  LaneMask covered;
  LaneMask passed;

  // If the stamps may stream: those that are not empty, and those with live quads and how many.
  const Selection* groups;
  const Selection* live;
  std::array<std::int64_t, kMaxBurst> live_quads;
};

}  // namespace rastersim
