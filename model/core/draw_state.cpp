#include "model/core/draw_state.h"

#include <algorithm>
#include <cmath>

#include "model/core/setting_table.h"

namespace rastersim {
namespace {

void declare_rectangle(SettingTable& table, std::string key, std::optional<Box>& field,
                       std::string help) {
  table.list(
      std::move(key), "x:y:width:height in whole pixels up to 16384, or empty",
      [&field](const std::vector<double>& values) {
        if (values.empty()) {
          field.reset();
          return true;
        }
        const auto whole = [](double v) {
          return v == std::floor(v) && std::abs(v) <= kMaxFrameSide;
        };
        if (values.size() != 4 || !std::ranges::all_of(values, whole)) return false;
        if (values[2] < 0 || values[3] < 0) return false;
        const auto pixels = [&](int i) { return static_cast<Pixel>(values[i]); };
        field = Box{pixels(0), pixels(1), pixels(0) + pixels(2), pixels(1) + pixels(3)};
        return true;
      },
      [&field]() -> std::vector<double> {
        if (!field) return {};
        return {1.0 * field->x0, 1.0 * field->y0, 1.0 * field->width(), 1.0 * field->height()};
      },
      std::move(help));
}

}  // namespace

void DrawState::declare(SettingTable& table) {
  table.choice("draw.depth_test", depth_test,
               {"never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"},
               "A sample passes if its depth compares so with the stored one.");
  table.flag("draw.depth_write", depth_write, "Samples that pass store their depth.");
  table.flag("draw.depth_clamp", depth_clamp,
             "Clamp depth to 0..1 instead of clipping at the near and far planes.");
  table.number("draw.depth_bias", depth_bias, -1e8, 1e8,
               "Constant depth bias, in steps of the depth format.");
  table.number("draw.slope_bias", slope_bias, -1e6, 1e6,
               "Depth bias, as a multiple of the triangle's steeper depth change per pixel.");
  table.choice("draw.cull", cull, {"auto", "none", "back", "front"},
               "Faces to cull. auto is back for meshes that are not double-sided, else none.");
  table.choice("draw.front_face", front_face, {"ccw", "cw"},
               "Winding of a front face, as seen on the screen.");
  table.choice("draw.clip_z", clip_z, {"zero_to_one", "minus_one_to_one"},
               "Range of z/w in clip space: Direct3D's and Vulkan's, or OpenGL's.");
  declare_rectangle(table, "draw.viewport", viewport,
                    "Where clip space lands. Nothing is drawn outside it. Empty is the frame.");
  declare_rectangle(table, "draw.scissor", scissor,
                    "Nothing is drawn outside it. Empty is the frame.");
  table.choice("draw.shader", shader, {"plain", "discard", "depth"},
               "Whether the shader may discard pixels or writes depth. Both need the late test.");
  table.choice("draw.discard_pattern", discard_pattern, {"odd_columns", "checker", "nothing"},
               "The pixels that a discard shader discards.");
  table.number("draw.depth_offset", depth_offset, -1, 1,
               "What a depth shader adds to each sample's interpolated depth.");
  table.integer("draw.attributes", attributes, 0, 128,
                "Scalar attributes that setup prepares for each triangle.");
  table.integer("draw.cycles_per_quad", cycles_per_quad, 1, 1'000'000'000,
                "Cycles that one quad-wide shader unit spends on a quad.");
  table.choice("draw.shading", shading, {"lit", "vertex_color", "barycentrics", "uv_checker"},
               "What the colour picture shows.");
  table.choice("draw.interpolation", interpolation, {"perspective", "affine"},
               "How attributes are interpolated.");
  table.flag("draw.centroid", centroid,
             "Interpolate a partly covered pixel at its lowest covered sample.");
  table.flag("draw.blend", blend, "Blend over the frame by alpha, in submission order.");
  table.number("draw.opacity", opacity, 0, 1, "Multiplies alpha.");
}

Box DrawState::bounds(const FrameFormat& format) const {
  const Box frame = format.box();
  return intersect(frame, intersect(viewport.value_or(frame), scissor.value_or(frame)));
}

}  // namespace rastersim
