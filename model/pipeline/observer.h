#pragma once

#include <span>

#include "model/pipeline/items.h"
#include "model/pipeline/stats/stage_counts.h"

// Checks, pictures and traces are made by observers, so a run that wants none pays nothing. Events
// come in batches, which are valid during the call. Their cycles count from the frame's start.
namespace rastersim {

struct HandoffCycles {
  Cycle issued;    // The sender made the item. RTL, which does not tell, gives `offered`.
  Cycle offered;   // The receiver first saw it.
  Cycle accepted;  // The receiver's last step on it.
};

// An item passed from one stage to the next. Each link's handoffs come in order. At kExit, quads
// leave the shader: `issued` is their warp's launch, and the other two its exit.
struct Handoff {
  StageId receiver;
  int engine;  // 0 in the front end.
  int draw;
  TriangleId triangle;
  int piece;
  Box box;  // The bounds, region or tile; a stamp's footprint; empty into clip.

  // Into hiz and edge: all, if the tile is inside. Into quad: covered. Into early_z and kExit:
  // whole quads. Into shader: live.
  LaneMask lanes;
  HandoffCycles cycles;
};

// The depth test's decision on some samples of a stamp. Unless handoffs are watched, that may be
// a whole 8x8 tile, with the cycle of its last test. Each covered sample that Hi-Z lets
// through is decided once, and those that pass at one place come in submission order.
struct DepthResult {
  const Triangle* triangle;
  Pixel x;
  Pixel y;
  EdgeValues origin;  // From the edge unit, at the top-left corner of pixel (x, y).
  int engine;
  Cycle cycle;
  bool late;  // Decided after the shader.

  // Each has a mask for every sample index.
  const LaneMask* covered;  // The whole stamp's.
  const LaneMask* decided;
  const LaneMask* passed;

  const DepthCode* depths;
  int stride;

  // For a decided sample.
  DepthCode depth(int sample, int lane) const { return depths[sample * stride + lane]; }
};

class Observer {
 public:
  virtual ~Observer() = default;

  // Handoffs are recorded only if an observer wants them.
  virtual bool wants_handoffs() const { return false; }
  virtual void on_handoffs(std::span<const Handoff> /*unused*/) {}
  virtual void on_depth_results(std::span<const DepthResult> /*unused*/) {}
};

}  // namespace rastersim
