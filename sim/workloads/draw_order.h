#pragma once

#include <span>

#include "model/core/frame.h"
#include "sim/settings/workload_settings.h"

namespace rastersim {

struct PlacedDraw {
  Draw draw;
  double depth;  // Of its centre, in ordinary window depth: it grows with distance.
};

// The mean depth of the vertices that have one.
double mean_depth(const Geometry& geometry, const WorkloadSettings& settings);

void put_in_order(std::span<PlacedDraw> draws, DrawOrder order, int seed);

}  // namespace rastersim
