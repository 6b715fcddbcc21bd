#include "sim/workloads/scene_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/toml_file.h"
#include "sim/workloads/source.h"

namespace rastersim {
namespace {

constexpr int kMaxFrames = 100'000;

using Keys = std::initializer_list<std::string_view>;

[[noreturn]] void fail(const toml::node& node, const std::string& cause) {
  throw InputError(origin_of(node) + ": " + cause);
}

// The tables of [[key]], if that is what the key holds.
std::vector<const toml::table*> tables_in(const toml::table& parent, std::string_view key) {
  std::vector<const toml::table*> tables;
  const toml::node* const node = parent.get(key);
  if (node == nullptr) return tables;
  // A single [draw] holds the settings of all draws.
  if (key == "draw" && node->is_table() && !parent[key]["source"]) return tables;
  if (!node->is_array_of_tables()) fail(*node, fmt::format("each {0} starts with [[{0}]]", key));
  for (const toml::node& table : *node->as_array()) tables.push_back(table.as_table());
  return tables;
}

// One number, or a list. `shape` says in words which `sizes` are allowed.
std::optional<std::vector<double>> numbers_in(const toml::table& table, std::string_view key,
                                              std::initializer_list<std::size_t> sizes,
                                              std::string_view shape) {
  const toml::node* const node = table.get(key);
  if (node == nullptr) return std::nullopt;
  std::vector<double> values;
  if (const toml::array* const list = node->as_array()) {
    for (const toml::node& item : *list) values.push_back(item.value_or(std::nan("")));
  } else {
    values.push_back(node->value_or(std::nan("")));
  }
  if (std::ranges::count(sizes, values.size()) == 0 ||
      !std::ranges::all_of(values, [](double value) { return std::abs(value) <= 1e30; })) {
    fail(*node, fmt::format("{} must be {}", key, shape));
  }
  return values;
}

// The matrix, then the scale, the turns about x, y and z, and the translation.
Transform transform_of(const toml::table& draw) {
  Transform transform(1);
  if (const auto offset = numbers_in(draw, "translate", {3}, "[x, y, z]")) {
    transform = glm::translate(transform, glm::make_vec3(offset->data()));
  }
  if (const auto degrees = numbers_in(draw, "rotate", {3}, "[x, y, z] in degrees")) {
    for (int axis = 2; axis >= 0; --axis) {
      transform = glm::rotate(transform, glm::radians((*degrees)[axis]), glm::dmat3(1)[axis]);
    }
  }
  if (auto factors = numbers_in(draw, "scale", {1, 3}, "a number or [x, y, z]")) {
    factors->resize(3, double{factors->front()});
    transform = glm::scale(transform, glm::make_vec3(factors->data()));
  }
  if (const auto columns = numbers_in(draw, "matrix", {16}, "16 numbers, column by column")) {
    const Transform matrix = glm::make_mat4(columns->data());
    if (glm::transpose(matrix)[3] != glm::dvec4(0, 0, 0, 1)) {
      fail(*draw.get("matrix"),
           "matrix goes column by column, and its last row must be 0, 0, 0, 1");
    }
    transform *= matrix;
  }
  return transform;
}

std::optional<Color> color_of(const toml::table& draw) {
  constexpr std::string_view kShape =
      "[red, green, blue] or [red, green, blue, alpha], from 0 to 1";
  const auto channels = numbers_in(draw, "color", {3, 4}, kShape);
  if (!channels) return std::nullopt;
  if (std::ranges::min(*channels) < 0 || std::ranges::max(*channels) > 1) {
    fail(*draw.get("color"), fmt::format("color must be {}", kShape));
  }
  Color color{1, 1, 1, 1};
  std::ranges::copy(*channels, color.begin());
  return color;
}

std::optional<std::string> text_in(const toml::table& table, std::string_view key) {
  const toml::node* const node = table.get(key);
  if (node != nullptr && !node->is_string()) {
    fail(*node, fmt::format("{} must be text in quotes", key));
  }
  return table[key].value<std::string>();
}

class SceneReader {
 public:
  explicit SceneReader(std::filesystem::path path) : path_(std::move(path)) {
    scratch_.declare(table_);
  }

  Scene read() {
    const toml::table root = read_toml(path_);
    scene_.log.files.push_back(path_);
    read_camera_path(root);
    const auto passes = tables_in(root, "pass");
    if (const auto draws = tables_in(root, "draw"); !draws.empty()) {
      if (!passes.empty()) fail(*draws.front(), "with passes, each draw starts with [[pass.draw]]");
      scene_.passes.push_back({items_in(root)});
    }
    for (const toml::table* pass : passes) {
      scene_.passes.push_back({items_in(*pass), settings_in(*pass, {})});
      if (scene_.passes.back().items.empty()) fail(*pass, "the pass has no [[pass.draw]]");
    }
    scene_.settings = settings_in(root, {"frames", "pass", "waypoint"});
    if (scene_.passes.empty()) throw InputError(path_.string() + ": the scene has no [[draw]]");
    return std::move(scene_);
  }

 private:
  // What the table holds beside its `own` keys and its draws. draw. and workload. may be left out.
  std::vector<Assignment> settings_in(const toml::table& table, Keys own) {
    std::vector<Assignment> all;
    for (const auto& [name, node] : table) {
      const std::string key(name.str());
      if (std::ranges::count(own, key) > 0 || (key == "draw" && node.is_array())) continue;
      if (const toml::table* const section = node.as_table()) {
        std::ranges::move(assignments_in(*section, key + "."), std::back_inserter(all));
        continue;
      }
      const std::string prefix = is_workload_key("workload." + key) ? "workload." : "draw.";
      const bool dotted = key.find('.') != std::string::npos;
      all.push_back({dotted ? key : prefix + key, setting_text(node, key), origin_of(node)});
    }
    for (const Assignment& assignment : all) check(assignment);
    return all;
  }

  void check(const Assignment& assignment) const {
    assign(table_, assignment);
    if (is_workload_key(assignment.key)) return;
    throw InputError(fmt::format("{}: {} is not a scene's to set; give it with --arch or --set",
                                 assignment.origin, assignment.key));
  }

  void read_camera_path(const toml::table& root) {
    const auto waypoints = tables_in(root, "waypoint");
    for (const toml::table* waypoint : waypoints) {
      const auto assignments = assignments_in(*waypoint, "camera.");
      std::vector<CameraTrack>& tracks = scene_.camera_path;
      if (waypoint == waypoints.front()) {
        for (const Assignment& assignment : assignments) tracks.push_back({assignment.key, {}});
      }
      for (const Assignment& assignment : assignments) check(assignment);
      if (!std::ranges::equal(tracks, assignments, {}, &CameraTrack::key, &Assignment::key)) {
        fail(*waypoint, "each waypoint must have the same keys as the first");
      }
      for (CameraTrack& track : tracks) {
        const SettingValue value = table_.find(track.key).value();
        std::vector<double> numbers;
        if (const auto* number = std::get_if<double>(&value)) numbers = {*number};
        if (const auto* list = std::get_if<std::vector<double>>(&value)) numbers = *list;
        if (numbers.empty()) fail(*waypoint, "a waypoint holds only numbers, unlike " + track.key);
        track.values.push_back(numbers);
      }
    }
    scene_.frames = std::clamp<int>(static_cast<int>(waypoints.size()), 1, kMaxFrames);
    if (const toml::node* const frames = root.get("frames")) {
      SettingTable table;
      table.integer("frames", scene_.frames, 1, kMaxFrames, {});
      assign(table, {"frames", setting_text(*frames, "frames"), origin_of(*frames)});
    }
  }

  std::vector<SceneItem> items_in(const toml::table& parent) {
    std::vector<SceneItem> items;
    for (const toml::table* draw : tables_in(parent, "draw")) {
      const std::optional<std::string> source = text_in(*draw, "source");
      if (!source) fail(*draw, "the draw needs a source: a file, a generator or builtin");
      SceneItem item{
          text_in(*draw, "name").value_or(std::filesystem::path(*source).filename()),
          nullptr,
          transform_of(*draw),
          color_of(*draw),
          settings_in(*draw, {"source", "name", "color", "translate", "rotate", "scale", "matrix"}),
          true};
      for (const auto& [key, value, origin] : item.settings) {
        if (key != "workload.clear_depth" && key != "camera.reverse_z") continue;
        throw InputError(
            fmt::format("{}: {} belongs to a pass or the scene, not a draw", origin, key));
      }
      item.source = load(*source, *draw->get("source"));
      // Settings change no model's size, so the next file need not be read to know.
      if (const auto* model = std::get_if<Model>(item.source.get())) load_ += model->load();
      if (const auto excess = load_.excess()) fail(*draw, "the frame has " + *excess);
      items.push_back(std::move(item));
    }
    return items;
  }

  std::shared_ptr<const Source> load(std::string source, const toml::node& node) {
    if (extension_of(source) == ".toml") fail(node, "a scene cannot draw another scene file");
    std::ranges::replace(source, '\\', '/');
    const std::string name =
        is_procedural(source) ? source : (path_.parent_path() / source).string();
    std::shared_ptr<const Source>& loaded = sources_[name];
    try {
      if (!loaded) loaded = std::make_shared<const Source>(load_source(name, scene_.log));
    } catch (const InputError& error) {
      fail(node, one_line(error.what()));
    }
    return loaded;
  }

  std::filesystem::path path_;
  Settings scratch_;
  SettingTable table_;  // Bound to scratch_, to check assignments as they are read.
  std::map<std::string, std::shared_ptr<const Source>> sources_;
  Load load_;
  Scene scene_;
};

}  // namespace

Scene read_scene_file(const std::filesystem::path& path) { return SceneReader(path).read(); }

}  // namespace rastersim
