#include "sim/workloads/workload.h"

#include <fmt/core.h>

#include "model/core/errors.h"
#include "sim/workloads/frame_builder.h"
#include "sim/workloads/scene_file.h"
#include "sim/workloads/source.h"

namespace rastersim {
namespace {

Scene load_scene(const std::string& name) {
  if (extension_of(name) == ".toml") return read_scene_file(name);
  Scene scene;
  auto source = std::make_shared<const Source>(load_source(name, scene.log));
  scene.passes.push_back({{{std::filesystem::path(name).filename(), std::move(source)}}});
  return scene;
}

}  // namespace

Workload::Workload(const std::string& name)
    : name_(name.empty() ? "builtin" : name), scene_(std::make_shared<Scene>(load_scene(name_))) {}

int Workload::frame_count() const { return scene_->frames; }

Frame Workload::frame(const Settings& settings, int index) const {
  if (index < 0 || index >= frame_count()) {
    throw InputError(
        fmt::format("{}: has frames 0 to {}, not {}", name_, frame_count() - 1, index));
  }
  try {
    return build_frame(*scene_, settings, index);
  } catch (const InputError& error) {
    throw InputError(name_ + ": " + error.what());
  }
}

Load Workload::load(const Settings& settings) const { return frame_load(*scene_, settings); }

const std::vector<std::filesystem::path>& Workload::files() const { return scene_->log.files; }

const std::vector<std::string>& Workload::notes() const { return scene_->log.notes; }

}  // namespace rastersim
