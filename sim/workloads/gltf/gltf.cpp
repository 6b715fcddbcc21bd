#include "sim/workloads/gltf/gltf.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numbers>

#include "sim/workloads/gltf/accessor.h"
#include "sim/workloads/gltf/primitive.h"

namespace rastersim {
namespace {

// A transform takes more memory than a triangle.
constexpr Count kMaxInstances = 10'000'000;

struct PlacedNode {
  JsonView node;
  Transform to_world;
};

// `rotation` is a quaternion: x, y, z, w.
Transform compose(const double* translation, const double* rotation, const double* scale) {
  const glm::dquat turn = glm::normalize(glm::dquat(rotation[3], glm::make_vec3(rotation)));
  return glm::scale(
      glm::translate(Transform(1), glm::make_vec3(translation)) * glm::mat4_cast(turn),
      glm::make_vec3(scale));
}

Transform local_transform(const JsonView& node) {
  if (node["matrix"]) return glm::make_mat4(node["matrix"].numbers(std::vector<double>(16)).data());
  return compose(node["translation"].numbers({0, 0, 0}).data(),
                 node["rotation"].numbers({0, 0, 0, 1}).data(),
                 node["scale"].numbers({1, 1, 1}).data());
}

// The default scene's; with no scene, every node that is no node's child.
std::vector<Count> root_nodes(const GltfDocument& document) {
  const JsonView nodes = document["nodes"];
  const JsonView scenes = document["scenes"];
  std::vector<Count> roots;
  if (scenes.size() > 0) {
    const JsonView scene = document["scene"] ? document["scene"].lookup(scenes) : scenes.item(0);
    for (const JsonView& root : scene["nodes"].items()) roots.push_back(root.index_in(nodes));
    return roots;
  }
  std::vector<bool> is_child(nodes.size());
  for (const JsonView& node : nodes.items()) {
    for (const JsonView& child : node["children"].items()) is_child[child.index_in(nodes)] = true;
  }
  for (Count i = 0; i < nodes.size(); ++i) {
    if (!is_child[i]) roots.push_back(i);
  }
  return roots;
}

// Nodes must form trees, which rules out both cycles and exponential growth.
std::vector<PlacedNode> place_nodes(const GltfDocument& document) {
  const JsonView nodes = document["nodes"];
  std::vector<std::pair<Count, Transform>> pending;
  for (const Count root : root_nodes(document)) pending.emplace_back(root, 1);
  std::ranges::reverse(pending);

  std::vector<PlacedNode> placed;
  std::vector<bool> seen(nodes.size());
  while (!pending.empty()) {
    const Count index = pending.back().first;
    const JsonView node = nodes.item(index);
    if (seen[index]) node.fail("is its own ancestor, or has two parents");
    seen[index] = true;
    const Transform to_world = pending.back().second * local_transform(node);
    pending.pop_back();
    const JsonView children = node["children"];
    for (Count i = children.size(); i-- > 0;)
      pending.emplace_back(children.item(i).index_in(nodes), to_world);
    if (node["mesh"] || node["camera"]) placed.push_back({node, to_world});
  }
  return placed;
}

Camera read_camera(const JsonView& definition) {
  const bool perspective = definition["type"].text() != "orthographic";
  const JsonView lens = definition[perspective ? "perspective" : "orthographic"];
  Camera camera;
  camera.near = lens["znear"].number();
  camera.far = perspective ? lens["zfar"].number(camera.far) : lens["zfar"].number();
  if (camera.near < 0 || camera.far <= camera.near) lens.fail("needs 0 <= znear < zfar");
  if (perspective) {
    camera.fov = lens["yfov"].number();
    if (camera.fov <= 0 || camera.fov >= std::numbers::pi)
      lens["yfov"].fail("must be between 0 and pi");
  } else {
    camera.half_height = std::abs(lens["ymag"].number());
    if (camera.half_height == 0) lens["ymag"].fail("must not be 0");
  }
  return camera;
}

// A node's EXT_mesh_gpu_instancing, or its one instance without that.
class Instances {
 public:
  Instances(GltfDocument& document, const JsonView& node) {
    const JsonView attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    const auto open = [&](const char* name, int components, std::optional<Accessor>& accessor) {
      if (!attributes[name]) return;
      const Count size =
          accessor.emplace(document, attributes[name], components, components).size();
      if (count_.value_or(size) != size) attributes.fail("differ in length");
      count_ = size;
    };
    open("TRANSLATION", 3, translations_);
    open("ROTATION", 4, rotations_);
    open("SCALE", 3, scales_);
  }

  Count count() const { return count_.value_or(1); }

  std::vector<Transform> transforms(const Transform& to_world) const {
    using Element = Accessor::Element;
    std::vector<Transform> all;
    all.reserve(count());
    for (Count i = 0; i < count(); ++i) {
      all.push_back(to_world * compose((translations_ ? (*translations_)[i] : Element{}).data(),
                                       (rotations_ ? (*rotations_)[i] : Element{0, 0, 0, 1}).data(),
                                       (scales_ ? (*scales_)[i] : Element{1, 1, 1}).data()));
    }
    return all;
  }

 private:
  std::optional<Count> count_;
  std::optional<Accessor> translations_;
  std::optional<Accessor> rotations_;
  std::optional<Accessor> scales_;
};

class GltfReader {
 public:
  GltfReader(const std::filesystem::path& path, LoadLog& log)
      : document_(path, log.files), path_(path), log_(log) {}

  Model read() {
    const std::vector<PlacedNode> nodes = place_nodes(document_);
    for (const PlacedNode& placed : nodes) count(placed.node);
    Model model;
    for (const auto& [node, to_world] : nodes) {
      if (node["camera"] && !model.camera) {
        model.camera = read_camera(node["camera"].lookup(document_["cameras"])).moved(to_world);
      }
      if (node["mesh"]) add_parts(node, to_world, model);
    }
    if (model.parts.empty()) document_.root().fail("has no triangles");
    note("skipped primitives of lines or points", skipped_);
    note("skinned or morphed meshes, which are drawn undeformed", deformed_);
    return model;
  }

 private:
  struct MeshEntry {
    std::vector<JsonView> primitives;  // Those with triangles.
    Load load;
    std::vector<Part> parts;
  };

  void check(const Load& load) const {
    if (const auto excess = load.excess()) document_.root().fail("has " + *excess);
  }

  MeshEntry& mesh_of(const JsonView& node) {
    const auto [found, fresh] = meshes_.try_emplace(node["mesh"].index_in(document_["meshes"]));
    MeshEntry& entry = found->second;
    if (!fresh) return entry;
    bool morphed = false;
    for (const JsonView& primitive : document_["meshes"].item(found->first)["primitives"].items()) {
      if (!topology_of(primitive)) {
        ++skipped_;
      } else if (const Load load = primitive_load(document_, primitive); load.triangles > 0) {
        check(entry.load += load);
        entry.primitives.push_back(primitive);
        morphed |= primitive["targets"].size() > 0;
      }
    }
    deformed_ += morphed || node["skin"] ? 1 : 0;
    return entry;
  }

  void count(const JsonView& node) {
    if (!node["mesh"]) return;
    const Load each = mesh_of(node).load;
    const Count copies = Instances(document_, node).count();
    check(load_ += {each.triangles * copies, each.vertices * copies, each.draws});
    instances_ += copies * each.draws;
    if (instances_ > kMaxInstances)
      document_.root().fail("has more than the limit of 10 million instances");
  }

  void add_parts(const JsonView& node, const Transform& to_world, Model& model) {
    MeshEntry& entry = mesh_of(node);
    if (entry.primitives.empty()) return;
    // A skinned mesh is placed by its joints, which in the bind pose leave it where it is.
    const auto instances =
        Instances(document_, node).transforms(node["skin"] ? Transform(1) : to_world);
    if (instances.empty()) return;
    std::string name = node["name"].text("");
    if (name.empty()) name = node["mesh"].lookup(document_["meshes"])["name"].text("");
    if (name.empty()) name = fmt::format("mesh {}", node["mesh"].whole());
    for (std::size_t i = 0; i < entry.primitives.size(); ++i) {
      if (i == entry.parts.size()) {
        entry.parts.push_back({"", share(read_mesh(document_, entry.primitives[i])),
                               read_material(document_, entry.primitives[i])});
      }
      model.parts.push_back({entry.primitives.size() == 1 ? name : fmt::format("{}/{}", name, i),
                             entry.parts[i].mesh, entry.parts[i].material, instances});
    }
  }

  void note(std::string_view what, Count count) {
    if (count > 0) log_.notes.push_back(fmt::format("{}: {}: {}", path_.string(), what, count));
  }

  GltfDocument document_;
  std::filesystem::path path_;
  LoadLog& log_;
  std::map<Count, MeshEntry> meshes_;
  Load load_;
  Count instances_ = 0;
  Count skipped_ = 0;
  Count deformed_ = 0;
};

}  // namespace

Model read_gltf(const std::filesystem::path& path, LoadLog& log) {
  return GltfReader(path, log).read();
}

}  // namespace rastersim
