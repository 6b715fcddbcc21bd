#include <gtest/gtest.h>

#include <list>

#include "model/pipeline/simulation.h"
#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"

// What Hi-Z, the cache and the late test save or cost, against counts worked out by hand.
namespace rastersim::test {
namespace {

constexpr Count kLines = 64 * 64;

void check(const std::string& settings, const Triangles& triangles,
           const std::function<void(const Funnel&)>& expect) {
  SCOPED_TRACE(settings);
  isolated([&] { expect(Scenario(settings).run(triangles).funnel); });
}

void expect_bytes(const std::string& settings, const Triangles& triangles, Count read,
                  Count written) {
  check(settings, triangles, [&](const Funnel& funnel) {
    EXPECT_EQ(funnel.bytes_read, read);
    EXPECT_EQ(funnel.bytes_written, written);
  });
}

Triangles reversed(Triangles triangles) {
  std::ranges::reverse(triangles);
  return triangles;
}

TEST(DepthTraffic, FollowsClearCompressionAndWritePolicy) {
  const std::string raw = "hiz.enabled=false zcache.compression=false ";
  expect_bytes(raw, layers(2), kLines * 256, 2 * kLines * 256);
  expect_bytes(raw + "frame.depth_format=d16", layers(2), kLines * 128, 2 * kLines * 128);
  expect_bytes(raw + "frame.samples=4", layers(2), kLines * 1024, 2 * kLines * 1024);
  expect_bytes(raw + "zcache.fast_clear=false", layers(2), 2 * kLines * 256, 3 * kLines * 256);
  expect_bytes(raw + "zcache.kilobytes=4096", layers(2), 0, kLines * 256);
  expect_bytes(raw + "zcache.write_back=false", layers(2), kLines * 256,
               kLines * (256 + 3 * 64 + 4 * 64));
  expect_bytes("hiz.enabled=false", layers(2), kLines * 64, 2 * kLines * 64);
  expect_bytes("draw.shader=depth", layers(2), kLines * 256, 2 * kLines * 256);
  // Hi-Z knows that each layer replaces the last.
  expect_bytes("", layers(2), 0, 2 * kLines * 64);
}

TEST(DepthTraffic, ALineTakesAQuarterForEachOfUpToThreePlanes) {
  Triangles triangles;
  for (int planes = 1; planes <= 5; ++planes) {
    const auto x = static_cast<float>(planes);
    triangles.push_back(flat(x, 0, x + 1, 0, x + 0.5F, 3));
    expect_bytes("", triangles, 0, 64 * std::min(planes, 4));
  }
  triangles.push_back(flat(-1, -1, 30, -1, -1, 30, 0.25F));
  expect_bytes("draw.scissor=0:0:8:8", triangles, 0, 64);
}

// The largest cache has 32,768 lines, and no two of this frame's share a set.
TEST(DepthTraffic, IsTheSameForAnyWaysWhereNoLinesConflict) {
  isolated([] {
    Scenario scenario("frame.depth_format=d16 zcache.kilobytes=4096");
    const Frame frame = frame_of({draw_of(scattered(2000, 20, scenario.format))});
    std::list<Simulation> simulations;
    for (const int ways : {64, 4, 2, 1}) {
      scenario.machine.zcache.ways = ways;
      simulations.emplace_back(scenario.format, scenario.machine);
    }
    const Funnel expected = simulations.front().run(frame).funnel;
    EXPECT_GT(expected.bytes_written, 0);
    for (Simulation& simulation : simulations)
      EXPECT_TRUE(simulation.run(frame).funnel == expected);
  });
}

TEST(DepthTraffic, TiledModeMovesOnlyListsAndTheOptionalStore) {
  constexpr Count kEntries = 2 * 16 * 16;
  constexpr Count kLists = 2 * 48 + kEntries * 4;
  expect_bytes("pipeline.mode=tiled", layers(2), kEntries * (48 + 4), kLists);
  expect_bytes("pipeline.mode=tiled tiler.store_depth=true engines.count=3", layers(2),
               kEntries * (48 + 4), kLists + kLines * 256);
}

// The bound of a layer's last tile is sent only when the depth test sees another tile.
TEST(HiZ, RejectsHiddenLayersEvenAtARaggedBorder) {
  check("", reversed(layers(4)),
        [](const Funnel& funnel) { EXPECT_NEAR(funnel.hiz_rejected, 3 * kLines, 1); });
  check("frame.width=509 frame.height=505", reversed(layers(4)),
        [](const Funnel& funnel) { EXPECT_NEAR(funnel.hiz_rejected, 3 * kLines, 1); });
  check("draw.depth_test=lequal frame.depth_format=d32f frame.samples=2", reversed(layers(4)),
        [](const Funnel& funnel) { EXPECT_NEAR(funnel.hiz_rejected, 3 * kLines, 1); });
  check("", layers(4), [](const Funnel& funnel) { EXPECT_EQ(funnel.hiz_accepted, 4 * kLines); });
}

TEST(HiZ, RejectsUnderReverseZ) {
  isolated([] {
    const Draw draw = draw_of(layers(4), {.depth_test = DepthTest::kGreater});
    EXPECT_NEAR(Scenario().run(frame_of({draw}, 0)).funnel.hiz_rejected, 3 * kLines, 1);
  });
}

TEST(LateTest, ShadesWhatTheEarlyTestMayNotReject) {
  constexpr Count kQuads = 16 * kLines;
  const std::string discard = "hiz.enabled=false draw.shader=discard draw.discard_pattern=nothing ";
  check("hiz.enabled=false", reversed(layers(2)),
        [&](const Funnel& funnel) { EXPECT_EQ(funnel.quads_shaded, kQuads); });
  check(discard, reversed(layers(2)),
        [&](const Funnel& funnel) { EXPECT_EQ(funnel.quads_shaded, kQuads); });
  check("draw.shader=depth", reversed(layers(2)), [&](const Funnel& funnel) {
    EXPECT_EQ(funnel.quads_shaded, 2 * kQuads);
    EXPECT_EQ(funnel.samples_failed_late, 4 * kQuads);
  });
  // The first speck's write is still in the shader while the others are tested.
  check(discard, reversed(specks(10)), [](const Funnel& funnel) {
    EXPECT_EQ(funnel.quads_shaded, 10);
    EXPECT_EQ(funnel.samples_passed, 1);
  });
}

}  // namespace
}  // namespace rastersim::test
