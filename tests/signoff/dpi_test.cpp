#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <memory>

#include "tb/dpi/rastersim_dpi.h"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Handle = std::unique_ptr<void, void (*)(void*)>;

constexpr int kPixel = 256;

class Dpi : public testing::Test {
 protected:
  void set(const char* key, const char* value) {
    ASSERT_EQ(rastersim_set(settings_.get(), key, value), 0) << rastersim_error();
  }

  // In whole pixels.
  Handle triangle(std::array<int, 6> p, std::array<double, 3> z = {}) {
    for (int& value : p) value *= kPixel;
    return {rastersim_triangle_new(settings_.get(), p[0], p[1], z[0], p[2], p[3], z[1], p[4], p[5],
                                   z[2]),
            rastersim_triangle_free};
  }

  Handle settings_{rastersim_settings_new(), rastersim_settings_free};
};

TEST_F(Dpi, GivesEdgeValuesAndAreaOfEitherWinding) {
  for (const bool clockwise : {true, false}) {
    const Handle t = clockwise ? triangle({0, 0, 4, 0, 0, 3}) : triangle({0, 0, 0, 3, 4, 0});
    std::array<long long, 3> e{};
    long long area = 0;
    ASSERT_EQ(rastersim_edges(t.get(), kPixel, kPixel, &e[0], &e[1], &e[2]), 0);
    ASSERT_EQ(rastersim_area(t.get(), &area), 0);
    EXPECT_THAT(e, ElementsAre(5 << 16, 3 << 16, 4 << 16));
    EXPECT_EQ(area, (clockwise ? 12 : -12) * 65536);
  }
}

TEST_F(Dpi, CoversEachSampleOfACutSquareOnce) {
  set("frame.samples", "16");
  const Handle upper = triangle({1, 1, 7, 1, 7, 7});
  const Handle lower = triangle({1, 1, 7, 7, 1, 7});
  for (int y = -1; y < 9; ++y) {
    for (int x = -1; x < 9; ++x) {
      const bool inside = x >= 1 && x < 7 && y >= 1 && y < 7;
      const int first = rastersim_coverage(upper.get(), x, y);
      const int second = rastersim_coverage(lower.get(), x, y);
      EXPECT_EQ(first | second, inside ? 0xFFFF : 0);
      EXPECT_EQ(first & second, 0);
    }
  }
}

TEST_F(Dpi, FollowsCullAndScissor) {
  set("draw.cull", "back");
  set("draw.scissor", "1:2:3:4");
  const Handle back = triangle({0, 0, 40, 0, 0, 40});
  EXPECT_EQ(rastersim_culled(back.get()), 1);
  EXPECT_EQ(rastersim_coverage(back.get(), 1, 2), 0);
  EXPECT_EQ(rastersim_check_complete(back.get()), 0);

  const Handle front = triangle({0, 0, 0, 40, 40, 0});
  std::array<int, 4> box{};
  ASSERT_EQ(rastersim_box(front.get(), &box[0], &box[1], &box[2], &box[3]), 0);
  EXPECT_THAT(box, ElementsAre(1, 2, 4, 6));
  EXPECT_EQ(rastersim_coverage(front.get(), 1, 2), 1);
  EXPECT_EQ(rastersim_coverage(front.get(), 0, 2), 0);
}

TEST_F(Dpi, GivesDepthOfCoveredSamplesOnly) {
  set("frame.depth_format", "d16");
  const Handle t = triangle({0, 0, 8, 0, 0, 8}, {0, 1, 0});
  EXPECT_EQ(rastersim_depth(t.get(), 2, 0, 0), 20480);  // 2.5 / 8 of 65535.
  EXPECT_EQ(rastersim_depth(t.get(), 7, 7, 0), -1);
  EXPECT_EQ(rastersim_depth(t.get(), 2, 0, 40), -1);
  EXPECT_THAT(rastersim_error(), HasSubstr("sample 40 of pixel (2, 0) is not covered"));
}

TEST_F(Dpi, ScoreboardFindsExtraRepeatedAndMissingSamples) {
  const Handle t = triangle({0, 0, 3, 0, 0, 3});  // Covers (0, 0), (1, 0) and (0, 1).
  EXPECT_EQ(rastersim_report(t.get(), 0, 1, 1), 0);
  EXPECT_EQ(rastersim_report(t.get(), 0, 0, 1), 0);
  EXPECT_EQ(rastersim_report(t.get(), -5, 9, 0), 0);

  EXPECT_EQ(rastersim_report(t.get(), 1, 1, 1), -1);
  EXPECT_STREQ(rastersim_error(), "sample 0 of pixel (1, 1) was reported, but is not covered");
  EXPECT_EQ(rastersim_report(t.get(), 0, 1, 1), -1);
  EXPECT_STREQ(rastersim_error(), "sample 0 of pixel (0, 1) was reported twice");
  EXPECT_EQ(rastersim_check_complete(t.get()), -1);
  EXPECT_STREQ(rastersim_error(), "sample 0 of pixel (1, 0) is covered, but was not reported");

  EXPECT_EQ(rastersim_report(t.get(), 1, 0, 1), 0);
  EXPECT_EQ(rastersim_check_complete(t.get()), 0);
}

TEST_F(Dpi, SnapsTiesToEven) {
  int snapped = 0;
  ASSERT_EQ(rastersim_snap(settings_.get(), 2.5 / kPixel, &snapped), 0);
  EXPECT_EQ(snapped, 2);
  EXPECT_EQ(rastersim_snap(settings_.get(), 1e9, &snapped), -1);
  EXPECT_EQ(rastersim_snap(settings_.get(), NAN, &snapped), -1);
}

TEST_F(Dpi, NamesBadArguments) {
  EXPECT_EQ(rastersim_set(settings_.get(), "frame.sample", "4"), -1);
  EXPECT_THAT(rastersim_error(), HasSubstr("frame.samples"));
  EXPECT_EQ(triangle({0, 0, 1 << 17, 0, 0, 1}), nullptr);
  EXPECT_THAT(rastersim_error(), HasSubstr("26 signed bits"));
  EXPECT_EQ(triangle({0, 0, 1, 0, 0, 1}, {0, 2, 0}), nullptr);
  EXPECT_THAT(rastersim_error(), HasSubstr("draw.depth_clamp"));
  EXPECT_EQ(rastersim_coverage(nullptr, 0, 0), -1);
  EXPECT_THAT(rastersim_error(), HasSubstr("null"));
}

}  // namespace
