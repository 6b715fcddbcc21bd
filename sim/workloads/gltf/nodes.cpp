#include "sim/workloads/gltf/nodes.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace rastersim {
namespace {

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

}  // namespace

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
    for (Count i = children.size(); i-- > 0;) {
      pending.emplace_back(children.item(i).index_in(nodes), to_world);
    }
    if (node["mesh"] || node["camera"]) placed.push_back({node, to_world});
  }
  return placed;
}

Instances::Instances(GltfDocument& document, const JsonView& node) {
  const JsonView attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  const auto open = [&](const char* name, int components, std::optional<Accessor>& accessor) {
    if (!attributes[name]) return;
    const Count size = accessor.emplace(document, attributes[name], components, components).size();
    if (count_.value_or(size) != size) attributes.fail("differ in length");
    count_ = size;
  };
  open("TRANSLATION", 3, translations_);
  open("ROTATION", 4, rotations_);
  open("SCALE", 3, scales_);
}

std::vector<Transform> Instances::transforms(const Transform& to_world) const {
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

}  // namespace rastersim
