#pragma once

#include <optional>
#include <vector>

#include "sim/workloads/gltf/accessor.h"
#include "sim/workloads/model.h"

namespace rastersim {

struct PlacedNode {
  JsonView node;
  Transform to_world;
};

// The default scene's nodes that have a mesh or a camera, depth first.
std::vector<PlacedNode> place_nodes(const GltfDocument& document);

// A node's EXT_mesh_gpu_instancing, or its one instance without that.
class Instances {
 public:
  Instances(GltfDocument& document, const JsonView& node);

  Count count() const { return count_.value_or(1); }
  std::vector<Transform> transforms(const Transform& to_world) const;

 private:
  std::optional<Count> count_;
  std::optional<Accessor> translations_;
  std::optional<Accessor> rotations_;
  std::optional<Accessor> scales_;
};

}  // namespace rastersim
