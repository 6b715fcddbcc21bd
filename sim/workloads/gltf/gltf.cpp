#include "sim/workloads/gltf/gltf.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numbers>

#include "sim/workloads/gltf/nodes.h"
#include "sim/workloads/gltf/primitive.h"

namespace rastersim {
namespace {

// A transform takes more memory than a triangle.
constexpr Count kMaxInstances = 10'000'000;

Camera read_camera(const JsonView& definition) {
  const bool perspective = definition["type"].text() != "orthographic";
  const JsonView lens = definition[perspective ? "perspective" : "orthographic"];
  Camera camera;
  camera.near = lens["znear"].number();
  camera.far = perspective ? lens["zfar"].number(camera.far) : lens["zfar"].number();
  if (camera.near < 0 || camera.far <= camera.near) lens.fail("needs 0 <= znear < zfar");
  if (perspective) {
    camera.fov = lens["yfov"].number();
    if (camera.fov <= 0 || camera.fov >= std::numbers::pi) {
      lens["yfov"].fail("must be between 0 and pi");
    }
  } else {
    camera.half_height = std::abs(lens["ymag"].number());
    if (camera.half_height == 0) lens["ymag"].fail("must not be 0");
  }
  return camera;
}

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
    if (instances_ > kMaxInstances) {
      document_.root().fail("has more than the limit of 10 million instances");
    }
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
