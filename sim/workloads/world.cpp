#include "sim/workloads/world.h"

namespace rastersim {

World world_of(const Scene& scene) {
  World world;
  for (const ScenePass& pass : scene.passes) {
    for (const SceneItem& item : pass.items) {
      const auto* const model = std::get_if<Model>(item.source.get());
      if (model == nullptr) continue;
      if (!world.camera && model->camera) world.camera = model->camera->moved(item.transform);
      for (const Part& part : model->parts) {
        world.bounds.add(part.bounds(item.transform), Transform(1));
      }
    }
  }
  return world;
}

}  // namespace rastersim
