#include "sim/workloads/item_draws.h"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/workloads/camera.h"
#include "sim/workloads/palette.h"
#include "sim/workloads/vertex_stage.h"

namespace rastersim {
namespace {

DepthTest mirrored(DepthTest test) {
  const auto bits = static_cast<unsigned>(test);
  return static_cast<DepthTest>((bits & 1) << 2 | (bits & 2) | bits >> 2);
}

DrawState state_for(const Material& material, const ChosenSettings& chosen) {
  const WorkloadSettings& settings = chosen.values;
  const auto open = [&](std::string_view key) { return !chosen.keys.contains(key); };
  DrawState state = settings.draw;
  if (state.cull == Cull::kAuto) state.cull = material.double_sided ? Cull::kNone : Cull::kBack;
  if (settings.gltf_alpha_modes && material.alpha_mode == AlphaMode::kMask) {
    if (open("draw.shader")) state.shader = Shader::kDiscards;
    if (open("draw.discard_pattern")) state.discard_pattern = DiscardPattern::kNothing;
  }
  if (settings.gltf_alpha_modes && material.alpha_mode == AlphaMode::kBlend && open("draw.blend")) {
    state.blend = true;
  }
  if (settings.camera.reverse_z) {
    state.depth_test = mirrored(state.depth_test);
    for (double* shift : {&state.depth_bias, &state.slope_bias, &state.depth_offset}) {
      *shift = 0 - *shift;  // Never -0.
    }
  }
  return state;
}

// The window depth of a point straight ahead that is as far from the eye as `point`.
double sorting_depth(const Camera& camera, const Vector& point) {
  const Vector offset = point - camera.eye;
  if (camera.fov == 0) {
    const double distance = glm::dot(offset, glm::normalize(camera.forward));
    return (distance - camera.near) / (camera.far - camera.near);
  }
  return (1 - camera.near / glm::length(offset)) / (1 - camera.near / camera.far);
}

std::vector<PlacedDraw> model_draws(const Model& model, const SceneItem& item,
                                    const ChosenSettings& chosen, const FrameFormat& format,
                                    const World& world) {
  const WorkloadSettings& settings = chosen.values;
  const Box view = settings.draw.viewport.value_or(format.box());
  const double aspect = view.empty() ? 1 : static_cast<double>(view.width()) / view.height();
  const Camera camera = choose_camera(settings.camera, world.camera, world.bounds, aspect);
  const Transform to_view = view_transform(camera) * item.transform;
  const glm::dmat4 to_clip =
      projection(camera, aspect, settings.camera.reverse_z, settings.draw.clip_z);

  std::vector<PlacedDraw> draws;
  draws.reserve(model.parts.size());
  for (const Part& part : model.parts) {
    const bool alone = part.name.empty() || (item.in_scene_file && model.parts.size() == 1);
    const std::string prefix = item.in_scene_file ? item.name + "/" : "";
    draws.push_back({{alone ? item.name : prefix + part.name, state_for(part.material, chosen),
                      std::make_shared<Geometry>(project(part, to_view, to_clip)),
                      item.color.value_or(part.material.color)},
                     sorting_depth(camera, part.bounds(item.transform).centre())});
  }
  return draws;
}

TriangleLists screen_geometry(const Source& source, const WorkloadSettings& settings,
                              const FrameFormat& format) {
  if (const auto* lists = std::get_if<TriangleLists>(&source)) return *lists;
  if (const auto* csv = std::get_if<CsvExport>(&source)) {
    return {std::make_shared<Geometry>(csv->geometry(settings.csv_topology, settings.csv_y_axis))};
  }
  TriangleLists lists;
  for (Geometry& geometry : generate(std::get<Generator>(source), format, settings)) {
    lists.push_back(std::make_shared<Geometry>(std::move(geometry)));
  }
  return lists;
}

}  // namespace

Load item_load(const SceneItem& item, const WorkloadSettings& settings, const FrameFormat& format) {
  const Source& source = *item.source;
  if (const auto* model = std::get_if<Model>(&source)) return model->load();
  if (const auto* csv = std::get_if<CsvExport>(&source)) {
    try {
      return csv->load(settings.csv_topology);
    } catch (const InputError& error) {
      throw InputError((item.in_scene_file ? one_line(item.name) + ": " : "") + error.what());
    }
  }
  if (const auto* generator = std::get_if<Generator>(&source)) {
    return generated_load(*generator, format, settings.generator);
  }
  Load load;
  for (const auto& list : std::get<TriangleLists>(source)) {
    load += {std::ssize(list->triangles), std::ssize(list->positions), 1};
  }
  return load;
}

std::vector<PlacedDraw> item_draws(const SceneItem& item, const ChosenSettings& settings,
                                   const FrameFormat& format, const World& world) {
  if (const auto* model = std::get_if<Model>(item.source.get())) {
    return model_draws(*model, item, settings, format, world);
  }
  const DrawState state = state_for({.double_sided = true}, settings);
  TriangleLists lists = screen_geometry(*item.source, settings.values, format);
  const bool generated = std::holds_alternative<Generator>(*item.source);
  std::vector<PlacedDraw> draws;
  for (std::shared_ptr<const Geometry>& list : lists) {
    if (item.transform != Transform(1)) {
      list = std::make_shared<Geometry>(transformed(*list, item.transform));
    }
    const std::size_t index = draws.size();
    draws.push_back(
        {{lists.size() == 1 ? item.name : fmt::format("{}/{}", item.name, index), state, list,
          item.color.value_or(generated ? palette(index) : Material{}.color)},
         settings.values.order == DrawOrder::kGiven ? 0 : mean_depth(*list, settings.values)});
  }
  return draws;
}

}  // namespace rastersim
