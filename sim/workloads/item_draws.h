#pragma once

#include <vector>

#include "sim/workloads/draw_order.h"
#include "sim/workloads/layered_settings.h"
#include "sim/workloads/scene.h"
#include "sim/workloads/world.h"

namespace rastersim {

Load item_load(const SceneItem& item, const WorkloadSettings& settings, const FrameFormat& format);

// In the source's own order, with their state complete.
std::vector<PlacedDraw> item_draws(const SceneItem& item, const ChosenSettings& settings,
                                   const FrameFormat& format, const World& world);

}  // namespace rastersim
