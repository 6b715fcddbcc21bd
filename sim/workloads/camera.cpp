#include "sim/workloads/camera.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "model/core/errors.h"

namespace rastersim {
namespace {

constexpr double kDefaultFov = 45;
constexpr double kFramingMargin = 1.08;
constexpr double kDepthRatio = 1e4;  // The most that a fitted far plane is of the near one.
constexpr Vector kFramingDirection{-0.4, -0.3, -1};

Vector vector_of(const Triple& t) { return {t[0], t[1], t[2]}; }

bool parallel(const Vector& a, const Vector& b) {
  return !(glm::length(glm::cross(glm::normalize(a), glm::normalize(b))) > 1e-9);
}

// Moves the eye back along its direction until every corner is in view.
void back_off(Camera& camera, const Bounds& bounds, double aspect) {
  const Transform view = view_transform(camera);
  const double slope = std::tan(camera.fov / 2) / kFramingMargin;
  const double size = glm::length(bounds.high - bounds.low);
  double distance = size > 0 ? 0 : 1;
  for (const Vector& corner : bounds.corners()) {
    const Vector p = view * glm::dvec4(corner, 1);
    const double reach = std::max(std::abs(p.x) / aspect, std::abs(p.y));
    distance = std::max(distance, p.z + std::max(reach / slope, size / 100));
  }
  camera.eye -= glm::normalize(camera.forward) * distance;
}

void fit_planes(Camera& camera, const Bounds& bounds) {
  Bounds seen;
  seen.add(bounds, view_transform(camera));
  camera.far = seen.low.z < 0 ? -seen.low.z * kFramingMargin : 1;
  camera.near = std::max(-seen.high.z / kFramingMargin, camera.far / kDepthRatio);
}

}  // namespace

Camera choose_camera(const CameraSettings& settings, const std::optional<Camera>& own,
                     const Bounds& bounds, double aspect) {
  const Bounds box = bounds.empty() ? Bounds{Vector(-1), Vector(1)} : bounds;
  Camera camera =
      own.value_or(Camera{.forward = kFramingDirection, .fov = glm::radians(kDefaultFov)});
  if (settings.fov) camera.fov = glm::radians(*settings.fov);

  const Vector target = settings.target ? vector_of(*settings.target) : box.centre();
  const bool framing = !own && !settings.eye;
  if (settings.eye) camera.eye = vector_of(*settings.eye);
  if (framing) {
    camera.eye = target;
  } else if (settings.target || !own) {
    if (target == camera.eye) {
      throw InputError("the camera is at the point that it looks at; set camera.target");
    }
    camera.forward = target - camera.eye;
    camera.up = parallel(camera.forward, {0, 1, 0}) ? Vector(0, 0, -1) : Vector(0, 1, 0);
  }
  if (settings.up) camera.up = vector_of(*settings.up);
  if (parallel(camera.forward, camera.up)) {
    throw InputError("the camera looks along its up direction; set camera.up or camera.target");
  }
  if (framing) back_off(camera, box, aspect);

  // An orthographic camera's near plane may be at its eye, and a perspective one's may not.
  if (!own || (camera.fov > 0 && camera.near == 0)) {
    fit_planes(camera, box);
    if (settings.near && *settings.near >= camera.far) camera.far = 2 * *settings.near;
    if (settings.far && *settings.far <= camera.near) camera.near = *settings.far / 2;
  }
  camera.near = settings.near.value_or(camera.near);
  camera.far = settings.far.value_or(camera.far);
  if (camera.near >= camera.far) {
    throw InputError(
        fmt::format("the camera's near plane, {}, is not before its far plane, {}; "
                    "set camera.near and camera.far",
                    camera.near, camera.far));
  }
  return camera;
}

Transform view_transform(const Camera& camera) {
  return glm::translate(glm::lookAtRH(Vector(0), camera.forward, camera.up), -camera.eye);
}

glm::dmat4 projection(const Camera& camera, double aspect, bool reverse_z, ClipZ clip_z) {
  using Row = glm::dvec4;
  const bool perspective = camera.fov > 0;
  const double scale = 1 / (perspective ? std::tan(camera.fov / 2) : camera.half_height);
  const double near = camera.near;
  const double far = camera.far;
  const Row w = perspective ? Row(0, 0, -1, 0) : Row(0, 0, 0, 1);

  // Reversed depth is formed directly, since w - z would cancel the small values that it is for.
  Row z = reverse_z ? Row(0, 0, 0, near) : Row(0, 0, -1, -near);
  if (std::isfinite(far)) {
    z = reverse_z ? Row(0, 0, 1, far) : z;
    z *= (perspective ? (reverse_z ? near : far) : 1) / (far - near);
  }
  if (clip_z == ClipZ::kMinusOneToOne) z = 2.0 * z - w;
  return glm::transpose(glm::dmat4(Row(scale / aspect, 0, 0, 0), Row(0, scale, 0, 0), z, w));
}

}  // namespace rastersim
