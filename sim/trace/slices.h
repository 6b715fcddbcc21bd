#pragma once

#include <vector>

#include "sim/trace/trace.h"

namespace rastersim {

// Cycles in a row in which a stage had one triangle's items at its input, working or blocked. At
// kExit, the cycle in which a warp left.
struct Slice {
  StageId stage;
  int engine;
  int lane;  // A stage's slices overlap only in different lanes.
  Cycle start;
  Cycle end;  // One past the last.
  int draw;
  TriangleId triangle;
  int items;  // At kExit, quads.
};

// A triangle went from one slice to another. Both are indices.
struct Flow {
  std::size_t from;
  std::size_t to;
};

struct SlicedTrace {
  std::vector<Slice> slices;
  std::vector<Flow> flows;
};

SlicedTrace slice_trace(const Trace& trace);

}  // namespace rastersim
