#include <filesystem>

#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

// From Debian's assimp-testmodels.
const std::string kModels = "/usr/share/assimp/models/";

class TestModels : public testing::Test {
  void SetUp() override {
    if (!std::filesystem::exists(kModels)) GTEST_SKIP() << "assimp-testmodels is not installed";
  }
};

TEST_F(TestModels, OneMeshIsTheSameInThreeFormats) {
  const Numbers obj = corners_of(build(kModels + "OBJ/WusonOBJ.obj"));
  EXPECT_EQ(obj.size(), 3732 * 12);
  EXPECT_EQ(corners_of(build(kModels + "PLY/Wuson.ply")), obj);
  EXPECT_EQ(corners_of(build(kModels + "STL/Wuson.stl")), obj);
}

TEST_F(TestModels, OrdinaryMeshesLoadAndShow) {
  const std::pair<const char*, Count> meshes[] = {
      {"OBJ/spider.obj", 1368},
      {"OBJ/testmixed.obj", 12},
      {"OBJ/concave_polygon.obj", 64},
      {"PLY/cube_binary.ply", 12},
      {"PLY/cube_uv.ply", 12},
      {"STL/3DSMaxExport.STL", 2000},
      {"STL/Spider_ascii.stl", 1368},
      {"STL/Spider_binary.stl", 1368},
      {"glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb", 121'496},
      {"glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 12},
      {"glTF2/ClearCoat-glTF/ClearCoatTest.gltf", 37'116},
      {"glTF2/cameras/Cameras.gltf", 2}};
  for (const auto& [name, triangles] : meshes) {
    EXPECT_EQ(build(kModels + name).triangle_count(), triangles) << name;
    EXPECT_GT(picture_of(kModels + name, {"draw.cull=none"}).passed, 20) << name;
  }
}

TEST_F(TestModels, EveryTriangleModeDrawsTheSameSquare) {
  const auto hits = [](const std::string& number) {
    return picture_of(kModels +
                      "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_" + number +
                      ".gltf")
        .hits;
  };
  EXPECT_THAT(hits("06"), testing::Contains(1));
  for (const char* number : {"04", "05", "11", "12", "13", "14", "15"}) {
    EXPECT_EQ(hits(number), hits("06")) << number;
  }
}

TEST_F(TestModels, TheRestAreRefusedWithTheTrueReason) {
  const Refusals cases{{"OBJ/box_UTF16BE.obj", "UTF-16"},
                       {"OBJ/number_formats.obj", ":11: '3.1+e2' is not a number"},
                       {"PLY/pond.0.ply", "has no triangles"},
                       {"glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "is glTF 1,"},
                       {"glTF/CesiumMilkTruck/CesiumMilkTruck.gltf", "is glTF 1,"},
                       {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "uses vertex 255"},
                       {"glTF2/MissingBin/BoxTextured.gltf", "BoxTextured0.bin"},
                       {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "its own ancestor"},
                       {"glTF2/draco/2CylinderEngine.gltf", "KHR_draco_mesh_compression"},
                       {"invalid/malformed.obj", ":23: the face uses vertex 12"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(refusal([&] { build(kModels + entry.first); }), HasSubstr(entry.second));
  }
}

// Fragments for each pixel that Mesa llvmpipe 22.3.6 draws at 1920x1080 from the file's camera.
struct Interior {
  const char* name;
  Count triangles;
  double unculled;
  double culled;
  double passing;
};

class Interiors : public testing::TestWithParam<Interior> {};

TEST_P(Interiors, GiveLlvmpipesFragmentCounts) {
  const std::string path = extra_scene(GetParam().name + std::string(".glb"));
  if (path.empty()) GTEST_SKIP() << "the extra scenes are not here";
  const auto picture = [&](const char* cull) {
    return picture_of(path, {"frame.width=1920", "frame.height=1080", cull});
  };
  const auto a_pixel = [](Count fragments) {
    return static_cast<double>(fragments) / (1920 * 1080);
  };
  const Picture culled = picture("draw.cull=back");
  EXPECT_EQ(build(path).triangle_count(), GetParam().triangles);
  EXPECT_NEAR(a_pixel(picture("draw.cull=none").covered), GetParam().unculled, 0.005);
  EXPECT_NEAR(a_pixel(culled.covered), GetParam().culled, 0.005);
  EXPECT_NEAR(a_pixel(culled.passed), GetParam().passing, 0.005);
}

INSTANTIATE_TEST_SUITE_P(RealScenes, Interiors,
                         testing::Values(Interior{"sponza", 262'267, 7.14, 3.64, 1.89},
                                         Interior{"fireplace_room", 105'299, 2.92, 1.53, 1.11},
                                         Interior{"modern_hall", 30'911, 1.40, 1.19, 1.00}),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace rastersim::test
