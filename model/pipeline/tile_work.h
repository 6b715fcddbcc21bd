#pragma once

#include "model/pipeline/link/burst.h"
#include "model/pipeline/square_stamps.h"
#include "model/pipeline/traversal/pixel_edges.h"

// The host takes an engine's tiles in batches, all of one draw. Each stage first works out its
// arithmetic for the whole batch, which does not depend on time. The tiles then take their steps,
// one by one.
namespace rastersim {

inline constexpr int kBatchRegions = 16;
inline constexpr int kBatchTiles = 64;

struct RegionWork {
  PixelEdges edges;
  Cycle offered;
  Cycle accepted;
};

struct TileWork {
  // From the walker.
  RegionWork* region;
  const Triangle* triangle;
  Box box;
  Cycle steps_before;  // That emit nothing.
  Cycle steps_after;
  bool inside;

  // From Hi-Z. The rest is not worked out for a tile that it is sure to reject.
  bool hidden;
  DepthHint hint;
  int index;
  DepthRange depths;

  // From the edge unit, in the lanes of the 8x8 square that holds the tile.
  const SquareStamps::List* stamps;
  LaneMask covered;

  // From the quad emitter, if stamps may stream: those that are not empty.
  const Selection* groups;

  // From early-Z.
  LaneMask passed;
  int square;
  DepthCode bound;  // The tile's, after the test.

  // If stamps may stream: those with live quads, and how many each has.
  const Selection* live;
  BurstValues live_quads;
};

}  // namespace rastersim
