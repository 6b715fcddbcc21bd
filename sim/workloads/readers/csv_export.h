#pragma once

#include <vector>

#include "sim/settings/workload_settings.h"
#include "sim/workloads/load.h"

namespace rastersim {

// RenderDoc's export of a draw's vertex-shader output: a row for each index of the draw.
struct CsvExport {
  std::vector<Position> positions;
  std::vector<Count> run_ends;  // In positions, at each restart and at the end.

  // Both throw InputError if the rows make no whole triangles in that topology.
  Load load(Topology topology) const;
  Geometry geometry(Topology topology, YAxis y_axis) const;
};

}  // namespace rastersim
