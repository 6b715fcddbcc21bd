#pragma once

#include <optional>

#include "sim/workloads/scene.h"

namespace rastersim {

// What the camera is fitted to: all of a scene's models.
struct World {
  Bounds bounds;
  std::optional<Camera> camera;  // The first that a model has.
};

World world_of(const Scene& scene);

}  // namespace rastersim
