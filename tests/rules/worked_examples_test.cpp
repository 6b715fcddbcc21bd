#include <gmock/gmock.h>

#include "model/golden/triangle.h"
#include "tests/rules/everywhere.h"

namespace rastersim::test {
namespace {

using testing::ElementsAre;

const FrameFormat kFormat = format_of(8, 8);
constexpr EdgeValue kSquarePixel = 256 * 256;

golden::Point point(int x, int y) { return {x * 256, y * 256}; }

golden::Triangle corner_triangle(double width, double height) {
  return {{WindowVertex{0, 0, 0}, {width, 0, 0}, {0, height, 0}}, {}, kFormat};
}

// E12, E20 and E01 in square pixels.
std::array<double, 3> edges_at(const golden::Triangle& triangle, int x, int y) {
  const auto [e12, e20, e01] = triangle.edges(point(x, y));
  return {1.0 * e12 / kSquarePixel, 1.0 * e20 / kSquarePixel, 1.0 * e01 / kSquarePixel};
}

// The triangle moves by half a pixel, which puts the point on a pixel's centre.
bool covers_everywhere(float width, float height, Pixel x, Pixel y) {
  const Triangles moved{flat(0.5F, 0.5F, width + 0.5F, 0.5F, 0.5F, height + 0.5F)};
  return hits(cover_everywhere(moved, kFormat), kFormat)[index_of(kFormat, x, y)] == 1;
}

TEST(WorkedExamples, PointInside) {
  EXPECT_THAT(edges_at(corner_triangle(4, 4), 1, 1), ElementsAre(8, 4, 4));
  EXPECT_EQ(corner_triangle(4, 4).area(), 16 * kSquarePixel);
  EXPECT_TRUE(covers_everywhere(4, 4, 1, 1));
}

TEST(WorkedExamples, PointOutside) {
  EXPECT_THAT(edges_at(corner_triangle(4, 4), 3, 3), ElementsAre(-8, 12, 12));
  EXPECT_FALSE(covers_everywhere(4, 4, 3, 3));
}

TEST(WorkedExamples, UnequalSides) {
  EXPECT_THAT(edges_at(corner_triangle(4, 3), 1, 1), ElementsAre(5, 3, 4));
  EXPECT_EQ(corner_triangle(4, 3).area(), 12 * kSquarePixel);
  EXPECT_TRUE(covers_everywhere(4, 3, 1, 1));
}

TEST(WorkedExamples, InsideOnAnEdgeAndOutside) {
  EXPECT_THAT(edges_at(corner_triangle(8, 8), 2, 4), ElementsAre(16, 16, 32));
  EXPECT_THAT(edges_at(corner_triangle(8, 8), 4, 4), ElementsAre(0, 32, 32));
  EXPECT_THAT(edges_at(corner_triangle(8, 8), 6, 6), ElementsAre(-32, 48, 48));
  EXPECT_TRUE(covers_everywhere(8, 8, 2, 4));
  EXPECT_FALSE(covers_everywhere(8, 8, 4, 4)) << "that edge is neither top nor left";
  EXPECT_FALSE(covers_everywhere(8, 8, 6, 6));
  EXPECT_TRUE(covers_everywhere(8, 8, 4, 0)) << "on the top edge";
  EXPECT_TRUE(covers_everywhere(8, 8, 0, 4)) << "on the left edge";
}

TEST(WorkedExamples, SquareCutOnItsDiagonal) {
  const Rendering square = cover_everywhere(rect(0, 0, 6, 6), kFormat);
  expect_once_in({0, 0, 6, 6}, square, kFormat);
  // The diagonal's six centres go to the upper half, whose left edge it is.
  EXPECT_EQ(passed_of(square, 0), 21);
  EXPECT_EQ(passed_of(square, 1), 15);
}

// Each sample is caught by a speck of its own, placed from Direct3D's table.
TEST(WorkedExamples, SamplePatterns) {
  // clang-format off
  const std::vector<std::vector<int>> patterns{
      {0,0}, {4,4, -4,-4}, {-2,-6, 6,-2, -6,2, 2,6},
      {1,-3, -1,3, 5,1, -3,-5, -5,5, -7,-1, 3,7, 7,-7},
      {1,1, -1,-3, -3,2, 4,-1, -5,-2, 2,5, 5,3, 3,-5,
       -2,6, 0,-7, -4,-6, -6,4, -8,0, 7,-4, 6,7, -7,-8}};
  // clang-format on
  for (const std::vector<int>& offsets : patterns) {
    const int samples = static_cast<int>(offsets.size() / 2);
    Triangles specks;
    std::vector<PassedSample> expected;
    for (int i = 0; i < samples; ++i) {
      const float x = 3.5F + offsets[2 * i] / 16.0F;
      const float y = 5.5F + offsets[2 * i + 1] / 16.0F;
      specks.push_back(flat(x, y, x + 1 / 256.0F, y, x, y + 1 / 256.0F, 0));
      expected.push_back({static_cast<TriangleId>(i), 3, 5, i, 0});
    }
    EXPECT_EQ(cover_everywhere(specks, format_of(8, 8, samples)).passed, expected);
  }
}

}  // namespace
}  // namespace rastersim::test
