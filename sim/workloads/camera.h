#pragma once

#include "sim/settings/workload_settings.h"
#include "sim/workloads/model.h"

namespace rastersim {

// The settings, completed from the workload's own camera or else to frame `bounds`. `aspect` is
// the view's width over its height. Throws InputError if they make no camera.
Camera choose_camera(const CameraSettings& settings, const std::optional<Camera>& own,
                     const Bounds& bounds, double aspect);

// From the world to view space: x right, y up, z toward the eye.
Transform view_transform(const Camera& camera);

// From view space to clip space.
glm::dmat4 projection(const Camera& camera, double aspect, bool reverse_z, ClipZ clip_z);

}  // namespace rastersim
