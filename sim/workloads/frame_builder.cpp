#include "sim/workloads/frame_builder.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "model/core/errors.h"
#include "sim/settings/printing.h"
#include "sim/workloads/item_draws.h"

namespace rastersim {
namespace {

// The waypoints are spread evenly over the frames, and joined by straight lines.
std::vector<Assignment> camera_at(const Scene& scene, int frame) {
  std::vector<Assignment> assignments;
  for (const CameraTrack& track : scene.camera_path) {
    const Count last = std::ssize(track.values) - 1;
    const Count intervals = std::max(scene.frames - 1, 1);
    const Count before = frame * last / intervals;
    const double share = static_cast<double>(frame * last % intervals) / intervals;
    std::vector<double> value = track.values[before];
    const std::vector<double>& next = track.values[std::min(before + 1, last)];
    for (std::size_t i = 0; i < value.size(); ++i) value[i] += (next[i] - value[i]) * share;
    assignments.push_back({track.key, value_text(value)});
  }
  return assignments;
}

// Sorting across a change in any of these would change the picture, as after a depth pre-pass.
auto sorting_group(const WorkloadSettings& s) {
  return std::tuple(s.draw.depth_test, s.draw.depth_write, s.draw.blend, s.order);
}

class FrameBuilder {
 public:
  FrameBuilder(const Scene& scene, const Settings& settings, int index)
      : scene_(scene),
        format_(settings.format),
        layers_(settings),
        outer_(
            layers_.over(layers_.over(layers_.base(), scene.settings), camera_at(scene, index))) {}

  Frame build() {
    checked_load();
    const World world = world_of(scene_);
    Frame frame;
    for (const ScenePass& pass : scene_.passes) frame.passes.push_back(build_pass(pass, world));
    return frame;
  }

  Load checked_load() {
    Load load;
    for (const ScenePass& pass : scene_.passes) {
      const ChosenSettings around = layers_.over(outer_, pass.settings);
      layers_.over(around, pass.items.front().settings).values.validate();
      for (const SceneItem& item : pass.items) {
        load += item_load(item, layers_.over(around, item.settings).values, format_);
        if (const auto excess = load.excess()) throw InputError("the frame has " + *excess);
      }
    }
    return load;
  }

 private:
  Pass build_pass(const ScenePass& pass, const World& world) {
    const ChosenSettings around = layers_.over(outer_, pass.settings);
    const double clear = around.values.clear_depth;
    Pass built{around.values.camera.reverse_z ? 1 - clear : clear, {}};

    std::vector<PlacedDraw> group;
    WorkloadSettings group_settings;
    const auto end_group = [&] {
      put_in_order(group, group_settings.order, group_settings.seed);
      for (PlacedDraw& placed : group) built.draws.push_back(std::move(placed.draw));
      group.clear();
    };
    for (const SceneItem& item : pass.items) {
      const ChosenSettings chosen = layers_.over(around, item.settings);
      if (sorting_group(chosen.values) != sorting_group(group_settings)) end_group();
      group_settings = chosen.values;
      std::ranges::move(item_draws(item, chosen, format_, world), std::back_inserter(group));
    }
    end_group();
    return built;
  }

  const Scene& scene_;
  FrameFormat format_;
  SettingsLayers layers_;
  ChosenSettings outer_;
};

}  // namespace

Frame build_frame(const Scene& scene, const Settings& settings, int index) {
  return FrameBuilder(scene, settings, index).build();
}

Load frame_load(const Scene& scene, const Settings& settings) {
  return FrameBuilder(scene, settings, 0).checked_load();
}

}  // namespace rastersim
