#include <cmath>
#include <sstream>

#include "sim/workloads/readers/tri.h"
#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

using TriangleList = Files;

TEST_F(TriangleList, WindowAndClipLinesBecomeDrawsInOrder) {
  const std::string text =
      "# corners\n0 0 .5, 4,0,5e-1 ,0 +4 0.5 # one\n1 1 0 2 1 0 1 2 0,,,\n"
      "-1 -1 0 1  1 -1 0 2  0 1 0 3\n1 1 0 2 1 0 1 2 1e-60\n";
  const Frame frame = build(file("a.tri", text));
  const std::vector<Draw>& draws = frame.passes.at(0).draws;
  ASSERT_EQ(draws.size(), 3);
  EXPECT_EQ(draws[0].geometry->triangles.size(), 2);
  EXPECT_EQ(draws[0].geometry->space, Space::kWindow);
  EXPECT_EQ(draws[1].geometry->space, Space::kClip);
  EXPECT_EQ(draws[1].geometry->positions[2].w, 3);
  EXPECT_EQ(draws[2].state.cull, Cull::kNone);
  EXPECT_EQ(Numbers(corners_of(frame)).at(6), 0.5F);
  EXPECT_EQ(draws[2].geometry->positions[2].z, 0);
  expect_same_however_saved("tri", text);
}

TEST_F(TriangleList, NumbersRoundOnceToFloat32AndMayBeNotFinite) {
  // Just above the tie between two floats; by way of a double it would round down.
  const Numbers read = corners_of(build(file("a.tri", "1.00000005960464478 nan -inf 0 0 0 0 0 0")));
  EXPECT_EQ(read[0], std::nextafter(1.0F, 2.0F));
  EXPECT_TRUE(std::isnan(read[1]));
  EXPECT_TRUE(std::isinf(read[2]));
}

TEST_F(TriangleList, BadFilesAreRefusedByLineAndCause) {
  expect_refused("a.tri",
                 {{"", "is empty"},
                  {"# nothing\n\n", "has no triangles"},
                  {"0 0 0 1 0 0 0 1 0\r\n\r\n0 0 0 1 0", ":3: a triangle is 9 numbers"},
                  {"1 2 3 4 5 6 7 8 9 10 11 12 13", "not 13"},
                  {"0 0 0,5 40 0 0,5 0 40 0,5", ":1: its nine values seem to have decimal commas"},
                  {"0\t0\t0,5\t4,5\t0\t0,5\t0\t4\t0,5", "decimal commas"},
                  {"0 0 0 1 O 0 0 1 0", ":1: 'O' is not a number"},
                  {"0,0,0,1,,0,0,0,1,0", ":1: a number is missing"},
                  {"0 0 0 1e39 0 0 0 1 0", "'1e39' is too large for float32"},
                  {std::string("\xFF\xFE\x30\0 \0", 6), "UTF-16"},
                  {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"}});
  expect_refused("a.fbx", {{"x", "must end in .gltf"}});
  EXPECT_EQ(refusal([] { build("absent.tri"); }), "absent.tri: No such file or directory");
  EXPECT_THAT(refusal([] { build("gen:cube"); }), HasSubstr("gen:random, gen:grid"));
}

TEST(LineReading, ALineEndMayFallOnAnyBufferBoundary) {
  for (const std::size_t length : {254, 255, 256, 257, 511, 512, 65'535, 65'536, 65'537, 200'000}) {
    std::istringstream in(std::string(length, 'a') + "\r\nb\r\rc");
    LineReader lines(in, "text");
    EXPECT_EQ(lines.next()->size(), length);
    for (const char* expected : {"b", "", "c"}) EXPECT_EQ(lines.next(), expected);
    EXPECT_EQ(lines.next(), std::nullopt);
  }
}

TEST(LineReading, ALargeFileIsCountedBeforeItIsKept) {
  std::istringstream in(std::string(kMaxTriangles / 100, '\n') + std::string(kMaxTriangles, 'x'));
  LineReader lines(in, "big");
  EXPECT_EQ(refusal([&] { lines.count_ahead(1, [](std::string_view) { return 200; }); }),
            "big:500001: has more than the limit of 100 million triangles");
}

using RenderDoc = Files;

const std::string kHeader =
    "VTX, IDX, SV_POSITION.x, SV_POSITION.y, SV_POSITION.z, SV_POSITION.w, UV.x\n";
const std::string kRows =
    "0, 7, -1.00000, -1.00000, 0.50000, 1.00000, 0.00\n"
    "1, 7, 2.00000, -2.00000, 1.00000, 2.00000, 1.00\n"
    "2, 90, -1.00000, 1.00000, 0.50000, 1.00000, 0.00\n";
const std::string kFourth = "3, 2, 1, 1, 0.5, 1, 0\n";
const std::string kRestart = "4, --, Restart, Restart, Restart, Restart, Restart\n";

TEST_F(RenderDoc, RowsAreVerticesWhateverTheirIndexAndName) {
  const Numbers expected{-1, -1, 0.5, 1, 2, -2, 1, 2, -1, 1, 0.5, 1};
  const std::string text = kHeader + kRows;
  for (const std::string& form :
       {text, "sep=,\nDraw 12\n" + text, replaced(text, ", 0.00\n", ",\n"),
        replaced(text, "SV_POSITION", "gl_Position"), replaced(text, "SV_POSITION", "POSITION"),
        replaced(text, "SV_POSITION", "_19._child0"), replaced(text, ", ", ";"),
        replaced(text, ", ", "\t"), replaced(text, "\n", ",,\n,,,\n"),
        '"' + replaced(replaced(text, ", ", "\",\""), "\n", "\"\n\"") + '"'}) {
    EXPECT_EQ(corners_of(build(file("a.csv", form))), expected) << form;
  }
  expect_same_however_saved("csv", text);
  EXPECT_THAT(Workload(file("a.csv", text)).notes(), ElementsAre(HasSubstr("five decimals")));
  EXPECT_THAT(Workload(file("a.csv", replaced(text, "0.50000", "0.50000000"))).notes(),
              ElementsAre());
}

TEST_F(RenderDoc, TopologyAndYAxisAreSettings) {
  const std::string path = file("a.csv", kHeader + kRows + kFourth + kRestart + kRows);
  const auto triangles = [&](const char* topology) {
    return build(path, {topology}).passes[0].draws[0].geometry->triangles;
  };
  using T = VertexIndices;
  EXPECT_THAT(triangles("csv.topology=strip"), ElementsAre(T{0, 1, 2}, T{1, 3, 2}, T{4, 5, 6}));
  EXPECT_THAT(triangles("csv.topology=fan"), ElementsAre(T{0, 1, 2}, T{0, 2, 3}, T{4, 5, 6}));
  EXPECT_EQ(corners_of(build(path, {"csv.topology=fan", "csv.y_axis=down"}))[1], 1);
}

TEST_F(RenderDoc, ARowOutOfRangeDiscardsItsTriangleOnly) {
  const std::string path =
      file("a.csv", kHeader + kFourth + kFourth + "5, ---, ---, ---, ---, ---, ---\n" + kRows);
  EXPECT_THAT(Workload(path).notes(), testing::Contains(HasSubstr("out of range")));
  EXPECT_EQ(picture_of(path).hits, picture_of(file("b.csv", kHeader + kRows)).hits);
  EXPECT_EQ(build(path).triangle_count(), 2);
}

TEST_F(RenderDoc, BadFilesAreRefusedByLineAndCause) {
  expect_refused(
      "a.csv",
      {{"x,y,z\n1,2,3\n", "a RenderDoc export starts with the header VTX, IDX"},
       {kHeader, "has no triangles"},
       {"VTX, IDX, POSITION.x, POSITION.y, POSITION.z, NORMAL.x\n", "the vertex shader's input"},
       {replaced(kHeader, "SV_", "") + kFourth + kFourth + kFourth, "the vertex shader's input"},
       {kHeader + kRows + "3, 1, 0.5, 0.2", ":5: the row has 4 cells, and the header 7"},
       {kHeader + kRows + kHeader, ":5: a second header"},
       {kHeader + "0, 0, 1, one, 0, 1, 0\n", ":2: 'one' is not a number"},
       {kHeader + kRows + kFourth, "4 rows are not whole triangles"},
       {kHeader + kRows + kRestart + kRows, "set csv.topology"}});
}

}  // namespace
}  // namespace rastersim::test
