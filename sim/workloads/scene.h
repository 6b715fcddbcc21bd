#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sim/settings/settings.h"
#include "sim/workloads/generators.h"
#include "sim/workloads/model.h"
#include "sim/workloads/readers/csv_export.h"
#include "sim/workloads/readers/tri.h"

namespace rastersim {

// What one file or generator gives.
using Source = std::variant<Model, TriangleLists, CsvExport, Generator>;

// A source in its place. It makes one draw or several.
struct SceneItem {
  std::string name;
  std::shared_ptr<const Source> source;
  Transform transform{1};
  std::optional<Color> color = {};
  std::vector<Assignment> settings = {};
  bool in_scene_file = false;  // Then its name starts those of its draws, and its messages.
};

struct ScenePass {
  std::vector<SceneItem> items;
  std::vector<Assignment> settings = {};
};

// A camera key, with its value at each waypoint.
struct CameraTrack {
  std::string key;
  std::vector<std::vector<double>> values;
};

// What loading found out, beside the geometry.
struct LoadLog {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> notes;
};

// Every workload is one. Settings apply from the outside in: the scene's, the camera path's, a
// pass's, then an item's.
struct Scene {
  std::vector<ScenePass> passes;
  std::vector<Assignment> settings = {};
  std::vector<CameraTrack> camera_path = {};
  int frames = 1;
  LoadLog log = {};
};

}  // namespace rastersim
