#include "model/core/random.h"
#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

// The corners of a unit square in strip order, then the indices of one triangle.
const std::string kBuffer =
    bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + bytes_of<std::uint16_t>({0, 1, 2, 3});

const std::string kJson = R"({"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
"buffers": [{"uri": "my%20data.bin", "byteLength": 56}]}
)";

using Edits = std::vector<std::pair<std::string, std::string>>;

std::string edited(const Edits& edits) {
  std::string json = kJson;
  for (const auto& [from, to] : edits) json = replaced(json, from, to);
  return json;
}

// An edit that adds members to the root.
std::pair<std::string, std::string> with(const std::string& members) {
  return {R"("asset")", members + R"(, "asset")"};
}
std::pair<std::string, std::string> nodes(const std::string& list) {
  return {R"({"mesh": 0})", list};
}

std::string glb() {
  const std::string json = edited({{R"("uri": "my%20data.bin", )", ""}});
  const auto size = [](std::size_t bytes) { return bytes_of({static_cast<std::uint32_t>(bytes)}); };
  const std::string chunks =
      size(json.size()) + "JSON" + json + size(kBuffer.size()) + std::string("BIN\0", 4) + kBuffer;
  return "glTF" + size(2) + size(12 + chunks.size()) + chunks;
}

class Gltf : public Files {
 protected:
  std::string gltf(const Edits& edits) const { return file("a.gltf", edited(edits)); }

  std::string buffer_ = file("my data.bin", kBuffer);
};

TEST_F(Gltf, BuffersComeFromFilesDataUrisAndGlbChunks) {
  const Numbers expected = corners_of(build(gltf({})));
  EXPECT_THAT(Workload(gltf({})).files(), ElementsAre(gltf({}), buffer_));
  EXPECT_EQ(corners_of(build(file("a.glb", glb()))), expected);
  const std::string uri =
      "data:application/octet-stream;base64,"
      "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAABAAIAAwA=";
  EXPECT_EQ(corners_of(build(gltf({{"my%20data.bin", uri}}))), expected);
  expect_same_however_saved("gltf", kJson);
}

TEST_F(Gltf, StripsAndFansAreAssembledAndLinesAreReported) {
  const auto triangles = [&](const char* mode) {
    return model_in(gltf({{R"("indices": 1)", mode}})).parts[0].mesh->triangles;
  };
  using T = VertexIndices;
  EXPECT_THAT(triangles(R"("mode": 5)"), ElementsAre(T{0, 1, 2}, T{1, 3, 2}));
  EXPECT_THAT(triangles(R"("mode": 6)"), ElementsAre(T{0, 1, 2}, T{0, 2, 3}));
  const Workload mixed(
      gltf({{R"("indices": 1})", R"("indices": 1}, {"attributes": {"POSITION": 0}, "mode": 1})"}}));
  EXPECT_THAT(mixed.notes(), ElementsAre(HasSubstr("lines or points: 1")));
}

TEST_F(Gltf, AMirroredNodeKeepsItsFrontFace) {
  const std::string path = gltf({nodes(R"({"mesh": 0, "translation": [0.5, 0, 0], "children": [1]},
                                          {"mesh": 0, "scale": [-1, 1, 1]})")});
  EXPECT_THAT(picture_of(path).ids, testing::IsSupersetOf({0, 1}));
  EXPECT_EQ(picture_of(path, {"draw.cull=front"}).covered, 0);
}

TEST_F(Gltf, NodeTransformsCompose) {
  const Model model = model_in(gltf({nodes(R"(
      {"children": [1], "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 10,0,0,1]},
      {"mesh": 0, "translation": [0, 0, 1], "rotation": [0, 0, 0.7071, 0.7071], "scale": [3, 1, 1]})")}));
  const glm::dvec4 corner = model.parts[0].instances[0] * glm::dvec4(1, 0, 0, 1);
  EXPECT_THAT(point_of(corner), testing::Pointwise(testing::FloatEq(), Point{10, 6, 2}));
}

TEST_F(Gltf, QuantizedStridedAndSparseAccessorsAreDecoded) {
  file("my data.bin",
       bytes_of<std::int16_t>({0, 0, 0, 9, 100, 0, 0, 9, 0, -32768, 0, 9}) + kBuffer.substr(24));
  Edits edits{{R"(5126, "count": 4)", R"(5122, "count": 3)"},
              {R"("byteLength": 48)", R"("byteLength": 48, "byteStride": 8)"},
              with(R"("extensionsRequired": ["KHR_mesh_quantization"])")};
  const auto positions = [&] { return model_in(gltf(edits)).parts[0].mesh->positions; };
  EXPECT_THAT(positions(), ElementsAre(Point{0, 0, 0}, Point{100, 0, 0}, Point{0, -32768, 0}));
  edits.emplace_back(R"("VEC3")", R"("VEC3", "sparse": {"count": 1, "values": {"bufferView": 1},
      "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}})");
  EXPECT_THAT(positions(), ElementsAre(Point{0, 0, 0}, Point{0, 1, 2}, Point{0, -32768, 0}));
  edits.emplace_back("5122", R"(5122, "normalized": true)");
  EXPECT_EQ(positions()[2], (Point{0, -1, 0}));
}

const auto kInstancing = nodes(
    R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})");

TEST_F(Gltf, InstancesMakeOneDraw) {
  const Frame frame = build(gltf({kInstancing}));
  EXPECT_EQ(frame.passes[0].draws.size(), 1);
  EXPECT_EQ(frame.triangle_count(), 4);
  EXPECT_THAT(picture_of(gltf({kInstancing})).ids, testing::IsSupersetOf({0, 1, 2, 3}));
}

TEST_F(Gltf, ColoursUvsAndNormalsReachTheGeometry) {
  const Frame frame = build(
      gltf(
          {{R"("POSITION": 0)", R"("POSITION": 0, "NORMAL": 0, "COLOR_0": 0, "TEXCOORD_0": 2)"},
           {R"("SCALAR"})",
            R"("SCALAR"}, {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"})"}}),
      {"camera.eye=5:0:0", "camera.target=0:0:0"});
  const Geometry& geometry = *frame.passes[0].draws[0].geometry;
  EXPECT_EQ(geometry.colors.at(1), (Color{1, 0, 0, 1}));
  EXPECT_EQ(geometry.uvs.at(1), (Uv{0, 1}));
  EXPECT_EQ(geometry.normals.at(1), (Normal{0, 0, 1}));
}

TEST_F(Gltf, MaterialsSetCullingAndOnRequestDiscardAndBlend) {
  const auto state = [&](const std::string& material, const Sets& sets) {
    const Edits edits{{R"("indices": 1)", R"("indices": 1, "material": 0)"},
                      with(R"("materials": [)" + material + "]")};
    return build(gltf(edits), sets).passes[0].draws[0].state;
  };
  const std::string mask = R"({"alphaMode": "MASK", "doubleSided": true})";
  const std::string blend = R"({"alphaMode": "BLEND"})";
  EXPECT_EQ(state(blend, {}), (DrawState{.cull = Cull::kBack}));
  EXPECT_EQ(state(mask, {}), (DrawState{.cull = Cull::kNone}));
  EXPECT_EQ(state(mask, {"draw.cull=back"}).cull, Cull::kBack);
  EXPECT_EQ(state(mask, {"gltf.alpha_modes=true"}),
            (DrawState{.cull = Cull::kNone,
                       .shader = Shader::kDiscards,
                       .discard_pattern = DiscardPattern::kNothing}));
  EXPECT_TRUE(state(blend, {"gltf.alpha_modes=true"}).blend);
  EXPECT_FALSE(state(blend, {"gltf.alpha_modes=true", "draw.blend=false"}).blend);
}

TEST_F(Gltf, TheFilesCameraIsUsedAndItsFieldOfViewIsVertical) {
  const auto second_corner = [&](const std::string& camera) {
    const Edits edits{
        nodes(R"({"mesh": 0, "children": [1]}, {"camera": 0, "translation": [0, -1, 4]})"),
        with(R"("images": [{"uri": "data:image/png;base64,AAAA"}], "cameras": [)" + camera + "]")};
    const Numbers all = corners_of(build(gltf(edits), {"frame.width=128"}));
    return Numbers(all.begin() + 4, all.begin() + 8);
  };
  EXPECT_THAT(
      second_corner(
          R"({"type": "perspective", "perspective": {"yfov": 1.5707963267948966, "znear": 1}})"),
      ElementsAre(0.5, 1, 3, 4));
  EXPECT_THAT(
      second_corner(
          R"({"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 2, "znear": 0, "zfar": 16}})"),
      ElementsAre(0.25, 0.5, 0.25, 1));
}

TEST_F(Gltf, BadFilesAreRefusedByPlaceAndCause) {
  const auto bad = [](const char* from, const char* to) { return edited({{from, to}}); };
  expect_refused(
      "a.gltf",
      {{"", "is empty"},
       {kJson.substr(0, 60), "bad JSON: parse error at line 3"},
       {"[]", "must be an object"},
       {glb().substr(0, glb().size() - 1), "is cut off"},
       {bad("2.0", "1.0"), "is glTF 1.0"},
       {edited({with(R"("extensionsRequired": ["EXT_meshopt_compression"])")}),
        "'EXT_meshopt_compression'"},
       {bad(R"("count": 4)", R"("count": 5)"),
        "accessors[0] needs 60 bytes, but its bufferView has 48"},
       {bad(R"("count": 4)", R"("count": 2)"), "uses vertex 2, but there are 2"},
       {bad(R"("count": 3)", R"("count": 4)"), "4 vertices, which are not whole triangles"},
       {bad(R"("byteLength": 8)", R"("byteLength": 9)"), "bufferViews[1] reaches past the end"},
       {bad(R"("byteLength": 56)", R"("byteLength": 99)"), "it has 56 of its 99 bytes"},
       {bad(R"("byteOffset": 48)", R"("byteOffset": -4)"), "byteOffset must be a whole number"},
       {bad(R"("indices": 1)", R"("indices": "1")"), "primitives[0].indices must be a number"},
       {bad(R"("mesh": 0)", R"("mesh": 1)"), "nodes[0].mesh is 1, but meshes has 1 entries"},
       {bad(R"("mesh": 0)", R"("mesh": 0, "scale": [2])"), "nodes[0].scale must be 3 numbers"},
       {bad(R"("mesh": 0)", R"("mesh": 0, "children": [0])"), "nodes[0] is its own ancestor"},
       {bad("my%20data", "other"), "names a file that is missing"},
       {bad(R"("indices": 1)", R"("mode": 0)"), "has no triangles"}});
}

TEST_F(Gltf, BlowUpsAreRefusedBeforeAnythingIsDecoded) {
  const std::pair<std::string, std::string> huge{R"("count": 3)", R"("count": 90000000)"};
  expect_refused("a.gltf",
                 {{edited({huge, kInstancing}), "limit of 100 million triangles"},
                  {edited({huge}), "needs 180000000 bytes"},
                  {edited({nodes(R"({"children": [1, 1]}, {"mesh": 0})")}), "has two parents"}});
}

TEST_F(Gltf, DamageAnywhereIsRefusedOrRead) {
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string bytes = glb();
    bytes[random.between<std::size_t>(0, bytes.size() - 1)] =
        random.pick({'0', '1', '9', '-', '\0', '\xFF'});
    refused += refusal([&] { build(file("a.glb", bytes)); }) == "accepted" ? 0 : 1;
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(250), testing::Lt(500)));
}

}  // namespace
}  // namespace rastersim::test
