#include "tests/bench/cases.h"

#include <fmt/core.h>

#include <set>

#include "model/core/random.h"
#include "sim/workloads/workload.h"
#include "tests/bench/dense_mesh.h"
#include "tests/bench/select.h"

namespace rastersim::bench {
namespace {

Case workload_case(std::string name, std::string workload, std::vector<std::string> sets) {
  return {std::move(name), std::move(sets),
          [workload = std::move(workload)](const Settings& settings) {
            return Workload(workload).frame(settings);
          }};
}

Case random_triangles(std::string name, int count, int area, int seed) {
  return workload_case(
      std::move(name), "gen:random",
      {"frame.width=1024", "frame.height=1024", fmt::format("gen.triangles={}", count),
       fmt::format("gen.area={}", area), fmt::format("workload.seed={}", seed)});
}

// Zooms and rolls a scene's own camera, which is the one place known to see it well.
std::vector<std::string> camera_sets(int view) {
  if (view == 0) return {};
  Random random(view);
  const double fov = random.uniform(45, 75);
  const double lean_x = random.uniform(-0.3, 0.3);
  const double lean_z = random.uniform(-0.3, 0.3);
  return {fmt::format("camera.fov={}", fov), fmt::format("camera.up={}:1:{}", lean_x, lean_z)};
}

std::set<std::filesystem::path> scene_files(const std::filesystem::path& folder) {
  if (folder.empty()) return {};
  const std::set<std::filesystem::path> kinds{".glb", ".gltf", ".obj", ".ply", ".stl", ".tri"};
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (kinds.contains(entry.path().extension())) files.insert(entry.path());
  }
  return files;
}

}  // namespace

std::vector<Case> select_cases(const Options& options) {
  std::vector<Case> cases{
      random_triangles("small", 100'000, 5, options.seed),
      random_triangles("medium", 20'000, 100, options.seed),
      random_triangles("large", 300, 9'000, options.seed),
      {"mesh", {}, [view = options.view](const Settings& all) { return dense_mesh(all, view); }},
      workload_case("builtin", "builtin", camera_sets(options.view))};
  for (const std::filesystem::path& file : scene_files(options.scenes)) {
    cases.push_back(workload_case(file.stem(), file, camera_sets(options.view)));
  }
  return options.cases.empty() ? cases : select(cases, options.cases, "case");
}

}  // namespace rastersim::bench
