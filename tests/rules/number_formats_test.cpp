#include <gmock/gmock.h>

#include <cmath>

#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"

namespace rastersim::test {
namespace {

TEST(SubpixelBits, TiesGoToEvenAtEachWidth) {
  for (int bits = 4; bits <= 8; ++bits) {
    const FrameFormat format{.width = 8, .height = 4, .subpixel_bits = bits};
    const float step = std::ldexp(1.0F, -bits);
    for (const auto& [offset, first] : {std::pair{0.5F, 2}, {0.51F, 3}, {1.0F, 3}, {-0.5F, 2}}) {
      const Rendering rendering = cover_everywhere(rect(2.5F + offset * step, 0, 6, 4), format);
      expect_once_in({first, 0, 6, 4}, rendering, format);
    }
  }
}

TEST(SubpixelBits, FewerBitsActAsRoundingTheInput) {
  for (int bits = 4; bits < 8; ++bits) {
    Random random(bits);
    const FrameFormat fine = format_of(64, 64, bits % 2 == 0 ? 16 : 1);
    FrameFormat coarse = fine;
    coarse.subpixel_bits = bits;
    const Triangles given = lattice_triangles(random, fine, 1000);
    Triangles rounded = given;
    for (TrianglePositions& triangle : rounded) {
      for (Position& vertex : triangle) {
        vertex.x = std::ldexp(std::nearbyint(std::ldexp(vertex.x, bits)), -bits);
        vertex.y = std::ldexp(std::nearbyint(std::ldexp(vertex.y, bits)), -bits);
      }
    }
    const std::vector<int> covered = hits(cover_everywhere(given, coarse), coarse);
    EXPECT_TRUE(covered == hits(cover_everywhere(rounded, fine), fine));
    EXPECT_FALSE(covered == hits(cover_everywhere(given, fine), fine));
  }
}

// The largest triangle that each width holds makes the largest edge values.
TEST(GuardBand, CutsOnlyWhatLeavesIt) {
  for (int bits = 8; bits <= 18; ++bits) {
    const FrameFormat format{.width = 40, .height = 40, .guard_band_bits = bits};
    const auto reach = static_cast<float>((1 << (bits - 1)) - 1);
    for (const float beyond : {0.0F, 0.5F, 1e6F}) {
      const float far = reach + beyond;
      const Frame frame = frame_of({draw_of(rect(-far, -far, far, far))});
      const Rendering rendering = render_everywhere(frame, format, [&](const Statistics& all) {
        EXPECT_EQ(all.funnel.triangles_cut, beyond > 0 ? 2 : 0) << bits << " bits";
      });
      expect_once_in(format.box(), rendering, format);
      EXPECT_EQ(passed_of(rendering, 0), 40 * 41 / 2) << "the diagonal moved";
    }
  }
}

TEST(GuardBand, FarCornerOfTheLargestFrame) {
  const FrameFormat format{.width = kMaxFrameSide, .height = 4, .guard_band_bits = 18};
  const float far = 131'071;
  const Triangles wedge{flat(-far, -far, far, -far, far, far),
                        flat(-far, -far, far, far, -far, far),
                        flat(16'380, 0, far, 0, 16'380, far)};
  const Rendering rendering = cover_everywhere(wedge, format);
  EXPECT_EQ(passed_of(rendering, 0), 4 * kMaxFrameSide - 6);
  EXPECT_EQ(passed_of(rendering, 1), 6);
  EXPECT_EQ(passed_of(rendering, 2), 16);
}

}  // namespace
}  // namespace rastersim::test
