#pragma once

#include <vector>

#include "model/core/frame.h"
#include "model/core/machine.h"
#include "model/pipeline/stats/histogram.h"

namespace rastersim {

// How many values were at least `low` and below `high`.
struct Bin {
  double low;
  double high;
  Count count;
};

// Four bins to each doubling, from the shortest latency's to the longest's.
std::vector<Bin> latency_bins(const Histogram& latencies);

// The areas, in pixels, of the triangles and pieces that setup does not cull: a bin to each
// doubling. The first bin also takes all that are smaller, and the last all that are larger. It is
// the first that starts at or above the frame's area.
std::vector<Bin> area_bins(const Frame& frame, const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
