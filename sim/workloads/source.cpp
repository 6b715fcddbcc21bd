#include "sim/workloads/source.h"

#include <fmt/core.h>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/workloads/builtin/hall.h"
#include "sim/workloads/gltf/gltf.h"
#include "sim/workloads/readers/obj.h"
#include "sim/workloads/readers/ply.h"
#include "sim/workloads/readers/renderdoc_csv.h"
#include "sim/workloads/readers/stl.h"

namespace rastersim {
namespace {

Source read_file(const std::filesystem::path& path, LoadLog& log) {
  const std::string extension = extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return read_gltf(path, log);

  std::ifstream file = open_input(path);
  LineReader lines(file, path.string());
  if (lines.peek(1).empty()) lines.fail_file("is empty");
  if (lines.peek(100).starts_with("version https://git-lfs")) {
    lines.fail_file("is a Git LFS pointer, not the file that it stands for");
  }
  if (extension == ".tri") return read_tri(lines);
  if (extension == ".csv") return read_renderdoc_csv(lines, log.notes);
  if (extension == ".obj") return read_obj(lines, log.notes);
  if (extension == ".ply") return read_ply(lines, log.notes);
  if (extension == ".stl") return read_stl(lines);
  lines.fail_file(
      "a workload's name must end in .gltf, .glb, .obj, .ply, .stl, .tri, .csv or .toml");
}

}  // namespace

bool is_procedural(const std::string& name) {
  return name == "builtin" || name.starts_with("gen:");
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

Source load_source(const std::string& name, LoadLog& log) {
  if (!is_procedural(name)) {
    log.files.emplace_back(name);
    return read_file(name, log);
  }
  if (name == "builtin") return builtin_hall();
  if (const std::optional<Generator> generator = generator_named(name)) return *generator;
  throw InputError("the generators are gen:random, gen:grid and gen:layers, not " + quote(name));
}

}  // namespace rastersim
