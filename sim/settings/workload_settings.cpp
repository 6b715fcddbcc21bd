#include "sim/settings/workload_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "model/core/errors.h"
#include "model/core/frame.h"
#include "model/core/setting_table.h"

namespace rastersim {
namespace {

constexpr double kMaxDistance = 1e30;

// A number, or `auto` for none.
void declare_optional(SettingTable& table, const std::string& key, std::optional<double>& field,
                      double min, double max, std::string help) {
  const auto parsed = std::make_shared<double>();
  SettingTable plain;
  plain.number(key, *parsed, min, max, {});
  const Setting& number = plain.find(key);
  table.add({key, std::move(help), number.domain + ", or auto",
             [&field, parsed, parse = number.parse](std::string_view text) {
               if (text == "auto") {
                 field.reset();
                 return true;
               }
               if (!parse(text)) return false;
               field = *parsed;
               return true;
             },
             [&field] { return field ? SettingValue(*field) : SettingValue("auto"); }});
}

void declare_point(SettingTable& table, std::string key, std::optional<Triple>& field,
                   std::string help) {
  table.list(
      std::move(key), "x:y:z, or empty",
      [&field](const std::vector<double>& values) {
        if (values.empty()) {
          field.reset();
          return true;
        }
        const auto in_reach = [](double value) { return std::abs(value) <= kMaxDistance; };
        if (values.size() != 3 || !std::ranges::all_of(values, in_reach)) return false;
        field = Triple{values[0], values[1], values[2]};
        return true;
      },
      [&field] {
        return field ? std::vector<double>(field->begin(), field->end()) : std::vector<double>();
      },
      std::move(help));
}

void declare_camera(SettingTable& table, CameraSettings& camera) {
  declare_point(table, "camera.eye", camera.eye,
                "Where the camera is. Empty is the file's camera, or one that frames the model.");
  declare_point(table, "camera.target", camera.target,
                "The point looked at. Empty is the file's direction, or the model's centre.");
  declare_point(
      table, "camera.up", camera.up,
      "The direction that is up on the screen. Empty is +y, or the file's with no target.");
  declare_optional(table, "camera.fov", camera.fov, 0.01, 179,
                   "Vertical field of view in degrees. auto is the file's, or 45.");
  declare_optional(table, "camera.near", camera.near, 1 / kMaxDistance, kMaxDistance,
                   "Distance to the near plane. auto is the file's, or fits the model.");
  declare_optional(table, "camera.far", camera.far, 1 / kMaxDistance, kMaxDistance,
                   "Distance to the far plane. auto is the file's, or fits the model.");
  table.flag("camera.reverse_z", camera.reverse_z,
             "Put near at depth 1 and far at 0, and mirror the clear value, compare and bias.");
}

void declare_generators(SettingTable& table, GeneratorSettings& generator) {
  table.integer("gen.triangles", generator.triangles, 1, kMaxTriangles,
                "Triangles that gen:random makes.");
  table.number("gen.area", generator.area, 1e-3, 1e9, "Area of each of them, in pixels.");
  table.number("gen.aspect", generator.aspect, 1, 1e4,
               "How far each is stretched from equilateral, at the same area.");
  table.integer("gen.cell", generator.cell, 1, kMaxFrameSide,
                "Side in pixels of gen:grid's two-triangle cells.");
  table.integer("gen.layers", generator.layers, 1, 100'000,
                "Screen-filling layers that gen:layers draws.");
}

}  // namespace

void WorkloadSettings::declare(SettingTable& table) {
  draw.declare(table);
  declare_camera(table, camera);
  table.choice("workload.order", order, {"given", "front_to_back", "back_to_front", "shuffled"},
               "Order of the draws in a pass, and of gen:random's triangles.");
  table.integer("workload.seed", seed, 0, std::numeric_limits<int>::max(),
                "Seeds gen:random and the shuffled order.");
  table.number("workload.clear_depth", clear_depth, 0, 1, "Depth at the start of a pass.");
  declare_generators(table, generator);
  table.flag("gltf.alpha_modes", gltf_alpha_modes,
             "Draw MASK materials with a shader that may discard, and blend BLEND materials.");
  table.choice("csv.topology", csv_topology, {"list", "strip", "fan"},
               "How the rows of a RenderDoc export make triangles.");
  table.choice("csv.y_axis", csv_y_axis, {"up", "down"},
               "Clip-space y of a RenderDoc export: up in Direct3D and OpenGL, down in Vulkan.");
}

void WorkloadSettings::validate() const {
  if (camera.near && camera.far && *camera.near >= *camera.far) {
    throw InputError(
        fmt::format("camera.near = {} conflicts with camera.far = {}: near must be less",
                    *camera.near, *camera.far));
  }
  if (camera.eye && camera.eye == camera.target) {
    throw InputError("camera.eye conflicts with camera.target: they are the same point");
  }
  if (camera.up == Triple{}) throw InputError("camera.up must be a direction, not 0:0:0");
  const bool greater =
      draw.depth_test == DepthTest::kGreater || draw.depth_test == DepthTest::kGequal;
  if (camera.reverse_z && (clear_depth == 0 || (greater && clear_depth == 1))) {
    throw InputError(fmt::format(
        "camera.reverse_z conflicts with {}: it mirrors the clear value and the compare itself, so "
        "give them as for ordinary depth",
        clear_depth == 0 ? "workload.clear_depth = 0" : "draw.depth_test = greater or gequal"));
  }
}

}  // namespace rastersim
