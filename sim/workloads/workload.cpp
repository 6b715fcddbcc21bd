#include "sim/workloads/workload.h"

#include "sim/settings/input_file.h"
#include "sim/workloads/readers/tri.h"

namespace rastersim {

struct Scene {
  TriangleLists lists;
  std::vector<std::filesystem::path> files;
  std::vector<std::string> notes;
};

Workload::Workload(const std::string& name) : name_(name.empty() ? "builtin" : name) {
  std::ifstream file = open_input(name_);
  LineReader lines(file, name_);
  scene_ = std::make_shared<Scene>(Scene{read_tri(lines), {name_}, {}});
}

int Workload::frame_count() const { return static_cast<int>(scene_->files.size()); }

Frame Workload::frame(const Settings& settings, int /*index*/) const {
  Pass pass{settings.workload.clear_depth.value_or(1), {}};
  DrawState state = settings.workload.draw;
  if (state.cull == Cull::kAuto) state.cull = Cull::kNone;
  for (const auto& list : scene_->lists) pass.draws.push_back({name_, state, list});
  return {{pass}};
}

const std::vector<std::filesystem::path>& Workload::files() const { return scene_->files; }
const std::vector<std::string>& Workload::notes() const { return scene_->notes; }

}  // namespace rastersim
