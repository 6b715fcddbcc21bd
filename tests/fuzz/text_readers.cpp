// A libFuzzer target. The first byte picks a reader, and the rest is its file.

#include <cstdlib>
#include <sstream>

#include "model/core/errors.h"
#include "sim/workloads/readers/obj.h"
#include "sim/workloads/readers/ply.h"
#include "sim/workloads/readers/renderdoc_csv.h"
#include "sim/workloads/readers/stl.h"
#include "sim/workloads/readers/tri.h"

namespace rastersim {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

// What the pipeline takes on trust.
template <class Shape>
void check(const Shape& shape) {
  const std::size_t vertices = shape.positions.size();
  require(!shape.triangles.empty());
  for (const VertexIndices& triangle : shape.triangles)
    require(std::ranges::max(triangle) < vertices);
  for (const std::size_t size : {shape.colors.size(), shape.normals.size(), shape.uvs.size()}) {
    require(size == 0 || size == vertices);
  }
}

void read(char kind, LineReader& lines) {
  std::vector<std::string> notes;
  if (kind == 't') {
    for (const auto& list : read_tri(lines)) check(*list);
  } else if (kind == 'c') {
    const CsvExport csv = read_renderdoc_csv(lines, notes);
    for (const Topology topology : {Topology::kStrip, Topology::kFan, Topology::kList}) {
      check(csv.geometry(topology, YAxis::kDown));
    }
  } else {
    const Model model = kind == 'o'   ? read_obj(lines, notes)
                        : kind == 'p' ? read_ply(lines, notes)
                                      : read_stl(lines);
    for (const Part& part : model.parts) check(*part.mesh);
  }
}

}  // namespace
}  // namespace rastersim

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (size == 0) return 0;
  std::istringstream in(std::string(data + 1, size - 1));
  try {
    rastersim::LineReader lines(in, "input");
    rastersim::read(data[0], lines);
  } catch (const rastersim::InputError& error) {
    rastersim::require(std::string_view(error.what()).find_first_of("\r\n") == std::string::npos);
  }
  return 0;
}
