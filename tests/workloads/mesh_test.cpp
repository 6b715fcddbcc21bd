#include <cmath>
#include <numbers>
#include <numeric>

#include "model/core/random.h"
#include "sim/workloads/readers/polygon.h"
#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

// Of each triangle, as seen from +z.
std::vector<double> areas_of(const Mesh& mesh) {
  std::vector<double> areas;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vector origin = vector_of(mesh.positions[a]);
    const Vector u = vector_of(mesh.positions[b]) - origin;
    const Vector v = vector_of(mesh.positions[c]) - origin;
    areas.push_back((u.x * v.y - u.y * v.x) / 2);
  }
  return areas;
}

// Triangles that all wind as the face does, and add up to it, do not overlap.
void expect_tiling(const Mesh& mesh, double area) {
  const std::vector<double> areas = areas_of(mesh);
  EXPECT_THAT(areas, testing::Each(testing::Ge(0)));
  EXPECT_NEAR(std::accumulate(areas.begin(), areas.end(), 0.0), area, 1e-9);
}

TEST(Polygons, RandomStarsAreTiledExactly) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Mesh mesh;
    std::vector<std::uint32_t> corners;
    const int count = random.between(4, 24);
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      const double reach = random.uniform(20, 100);
      mesh.positions.push_back(
          point_of({std::round(reach * std::cos(angle)), std::round(reach * std::sin(angle)), 0}));
      corners.insert(corners.end(), random.chance(0.1) ? 2 : 1, i);
    }
    double area = 0;
    for (int i = 0; i < count; ++i) {
      const Point& a = mesh.positions[i];
      const Point& b = mesh.positions[(i + 1) % count];
      area += (a[0] * b[1] - a[1] * b[0]) / 2;
    }
    ASSERT_TRUE(triangulate(corners, mesh.positions, mesh.triangles));
    EXPECT_EQ(mesh.triangles.size(), corners.size() - 2);
    expect_tiling(mesh, area);
  }
}

using Obj = Files;

const std::string kCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

TEST_F(Obj, ConcaveFacesAndFacesWithHolesAreTiled) {
  const std::string square =
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n";
  expect_tiling(*model_in(file("a.obj", square + "f 1 2 3 7 8 5 6 4\n")).parts[0].mesh, 6);
  expect_tiling(*model_in(file("a.obj", square + "f 1 2 3 4 1 5 6 7 8 5\n")).parts[0].mesh, 8);
}

TEST_F(Obj, DegenerateFacesAreSubmittedAndLinesAreReported) {
  const std::string path = file("a.obj", kCorners + "v 0 5 0\nf 1 2 3\nl 1 2\nf 3 3 1\nf 1 3 4\n");
  EXPECT_THAT(areas_of(*model_in(path).parts[0].mesh), ElementsAre(0.5, 0, 0));
  EXPECT_THAT(Workload(path).notes(), ElementsAre(path + ":6: skipped lines: 1"));
  EXPECT_THAT(Workload(path).files(), ElementsAre(path));
}

TEST_F(Obj, AttributesRelativeIndicesAndParts) {
  const std::string text =
      "v 0 0 0 1 0 0\nv 1 0 0 0 255 0\nv 0 1 0 0 0 1\nvt 0.25 1\nvn 0 0 1\nvn 0 1 0\n"
      "o lamp\nusemtl tin\nf 1/1/1 2/1/1 \\\n3/1/1\nf 1/1/2 2/1/1 3/1/1 # again\n"
      "usemtl glass\ns off\nf -3 -2 -1\n";
  const std::string path = file("a.obj", text);
  EXPECT_THAT(draw_names(build(path).passes[0]), ElementsAre("lamp/tin", "lamp/glass"));
  EXPECT_EQ(build(path).passes[0].draws[0].state.cull, Cull::kBack);
  const Model model = model_in(path);
  const Mesh& tin = *model.parts[0].mesh;
  EXPECT_THAT(tin.triangles, ElementsAre(VertexIndices{0, 1, 2}, VertexIndices{3, 1, 2}));
  EXPECT_EQ(tin.normals[3], (Point{0, 1, 0}));
  EXPECT_EQ(tin.colors[1], (Color{0, 1, 0, 1}));
  EXPECT_EQ(tin.uvs[0], (Uv{0.25, 0}));
  EXPECT_THAT(areas_of(*model.parts[1].mesh), ElementsAre(0.5));
  expect_same_however_saved("obj", replaced(text, "\\\n", ""));
}

TEST_F(Obj, BadFilesAreRefusedByLineAndCause) {
  std::string saw = kCorners + "v 0.2 0.2 0\nf";
  for (int i = 0; i < 600; ++i) saw += " 1 2 4 3";
  expect_refused("a.obj",
                 {{"v 1,5 abc 0\n", ":1: '1,5' is not a number"},
                  {"v 1 2\n", ":1: a vertex is 3 numbers"},
                  {kCorners + "f 1 2 99\n", ":4: the face uses vertex 99, but 3 come before"},
                  {kCorners + "f 0 1 2\n", "uses vertex 0"},
                  {kCorners + "f 1/1 2/1 3/1\n", "uses texture coordinate 1"},
                  {kCorners + "f 1 2 3\nf 1 2", ":5: a face needs 3 corners, not 2"},
                  {kCorners + "vn 0 0 1\nf 1//1 2//1 3/", ":5: corner '3/' is cut off"},
                  {kCorners + "f 1 2 \\", "inside a continued line"},
                  {kCorners + "l 1 2\n", "has no triangles"},
                  {"<html>\n", ":1: '<html>' is not an OBJ statement"},
                  {saw, "limit of 2048 corners"}});
}

using Ply = Files;

std::string ply_header(const std::string& format, const std::string& faces = "1") {
  return "ply\nformat " + format +
         " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
         "property float z\nelement face " +
         faces + "\nproperty list uchar int vertex_indices\nend_header\n";
}
const std::string kPlyVertices = "0 0 0\n1 0 0\n0 1 0\n";

TEST_F(Ply, BinaryDataMayStartWithALineFeedInEitherByteOrder) {
  const auto x = std::bit_cast<float>(0x0A00000A);
  const std::string little =
      bytes_of<float>({x, 0, 0, 1, 0, 0, 0, 1, 0}) + '\3' + bytes_of<int>({0, 1, 2});
  std::string big = little;
  for (int word = 0; word < 12; ++word) {
    const auto start = big.begin() + 4 * word + (word < 9 ? 0 : 1);
    std::reverse(start, start + 4);
  }
  for (const std::string& bytes :
       {ply_header("binary_little_endian") + little, ply_header("binary_big_endian") + big,
        replaced(ply_header("binary_little_endian"), "\n", "\r\n") + little}) {
    const Model model = model_in(file("a.ply", bytes));
    EXPECT_THAT(model.parts[0].mesh->positions,
                ElementsAre(Point{x, 0, 0}, Point{1, 0, 0}, Point{0, 1, 0}));
    EXPECT_THAT(model.parts[0].mesh->triangles, ElementsAre(VertexIndices{0, 1, 2}));
  }
}

TEST_F(Ply, ElementsAndPropertiesComeInAnyOrder) {
  const std::string text =
      "ply\nformat ascii 1.0\ncomment a dart\nelement face 2\nproperty list uchar float texcoord\n"
      "property list uchar int vertex_index\nelement vertex 4\nproperty double y\nproperty double "
      "x\n"
      "property double z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
      "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
      "2 0.5 0.5 4 0 1 2 3\n0 2 0 1\n0 4 0 255 0 0\n1 1 0 0 51 0\n4 0 0 0 0 0\n0 0 0 0 0 0\n"
      "6 3 0 1 -1 0 1\n";
  const std::string path = file("a.ply", text);
  const Model model = model_in(path);
  EXPECT_THAT(areas_of(*model.parts[0].mesh), ElementsAre(2, 2, 2));
  EXPECT_EQ(model.parts[0].mesh->colors[1], (Color{0, 0.2F, 0, 1}));
  EXPECT_THAT(Workload(path).notes(), ElementsAre(HasSubstr("skipped lines and points: 2")));
  expect_same_however_saved("ply", text);
}

TEST_F(Ply, BadFilesAreRefusedByLineAndCause) {
  const std::string text = ply_header("ascii") + kPlyVertices;
  expect_refused("a.ply", {{ply_header("ascii", "0") + kPlyVertices, "has no triangles"},
                           {replaced(text, "end_header\n", ""), ":9: data comes before end_header"},
                           {"ply\nformat ascii 1.0\n", "ends before end_header"},
                           {"solid\n", "starts with the word ply"},
                           {replaced(text, "float z", "real z"), ":6: 'real' is not a PLY type"},
                           {replaced(text, "float z", "float w"), "need the properties x, y and z"},
                           {text, "face 1 of 1 is missing"},
                           {text + "3 0 1", ":13: face 1 of 1 has fewer values"},
                           {text + "3 0 1 2 2", "has more values"},
                           {text + "3 0 1 3", "uses vertex 3, but there are 3"},
                           {text + "3 0 1 2\n3 0 1 2\n", "more data than its header says"},
                           {ply_header("ascii", "100000001"),
                            ":7: has more than the limit of 100 million triangles"},
                           {ply_header("binary_big_endian", "99999999") + std::string(36, '\0'),
                            "face 1 of 99999999 is cut off"}});
}

using Stl = Files;

const std::string kStlText =
    "solid my part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\n"
    "endloop\nendfacet\nendsolid my part\n";

std::string binary_stl(std::uint32_t claimed) {
  return "solid but binary" + std::string(64, ' ') + bytes_of({claimed}) +
         bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0}) + "  ";
}

TEST_F(Stl, TextAndBinaryAgree) {
  EXPECT_THAT(areas_of(*model_in(file("a.stl", kStlText + kStlText)).parts[0].mesh),
              ElementsAre(1, 1));
  EXPECT_EQ(corners_of(build(file("a.stl", binary_stl(1)))),
            corners_of(build(file("b.stl", kStlText))));
  expect_same_however_saved("stl", kStlText);
}

TEST_F(Stl, BadFilesAreRefusedByLineAndCause) {
  expect_refused("a.stl",
                 {{binary_stl(4'000'000'000), "says 4000000000 triangles, but it holds 1"},
                  {binary_stl(1).substr(0, 120), "says 1 triangles, but it holds 0"},
                  {kStlText.substr(0, kStlText.find("endsolid")), "there is no endsolid"},
                  {replaced(kStlText, "vertex 0 2 0\n", ""), ":6: expected vertex, not 'endloop'"},
                  {replaced(kStlText, "0 2 0", "0 2"), ":6: a number is missing"},
                  {"solid\nendsolid\n", "has no triangles"}});
}

}  // namespace
}  // namespace rastersim::test
