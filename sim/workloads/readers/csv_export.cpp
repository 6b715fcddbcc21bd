#include "sim/workloads/readers/csv_export.h"

#include <fmt/core.h>

#include <utility>

#include "model/core/errors.h"
#include "sim/workloads/topology.h"

namespace rastersim {

Load CsvExport::load(Topology topology) const {
  if (topology == Topology::kList && run_ends.size() > 1) {
    throw InputError("a Restart row ends a strip or a fan; set csv.topology");
  }
  if (topology == Topology::kList && positions.size() % 3 != 0) {
    throw InputError(fmt::format(
        "{} rows are not whole triangles; the file is cut off, or csv.topology is not list",
        positions.size()));
  }
  Load load{0, std::ssize(positions), 1};
  Count start = 0;
  for (const Count end : run_ends) {
    load.triangles += triangles_in(topology, end - std::exchange(start, end));
  }
  if (load.triangles == 0) throw InputError("has no triangles between its Restart rows");
  return load;
}

Geometry CsvExport::geometry(Topology topology, YAxis y_axis) const {
  Geometry out;
  out.triangles.reserve(load(topology).triangles);
  out.positions = positions;
  if (y_axis == YAxis::kDown) {
    for (Position& position : out.positions) position.y = -position.y;
  }
  Count start = 0;
  for (const Count end : run_ends) {
    assemble(topology, end - start, [start](Count i) { return start + i; }, out.triangles);
    start = end;
  }
  return out;
}

}  // namespace rastersim
