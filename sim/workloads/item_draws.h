#pragma once

#include <vector>

#include "sim/workloads/draw_order.h"
#include "sim/workloads/layered_settings.h"
#include "sim/workloads/scene.h"

namespace rastersim {

// What the camera is fitted to: all of a scene's models.
struct World {
  Bounds bounds;
  std::optional<Camera> camera;  // The first that a model has.
};
World world_of(const Scene& scene);

Load item_load(const SceneItem& item, const WorkloadSettings& settings, const FrameFormat& format);

// In the source's own order, with their state complete.
std::vector<PlacedDraw> item_draws(const SceneItem& item, const ChosenSettings& settings,
                                   const FrameFormat& format, const World& world);

}  // namespace rastersim
