#include <gtest/gtest.h>

#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

constexpr int kSpecks = 60'000;
constexpr int kLayers = 8;
constexpr double kTiles = kLayers * 64 * 64;
constexpr double kStamps = 4 * kTiles;
constexpr double kQuads = 4 * kStamps;

// Every line is read and written in full, each time that it is drawn.
const std::string kRawDepth = "hiz.enabled=false zcache.compression=false zcache.kilobytes=16 ";
constexpr double kLinesRead = kTiles * (kLayers - 1) / kLayers;

void expect_limit(const std::string& settings, const Triangles& triangles, const char* bottleneck,
                  double cycles) {
  SCOPED_TRACE(settings);
  isolated([&] {
    const Statistics statistics = Scenario(settings).run(triangles);
    EXPECT_NEAR(statistics.cycles / cycles, 1, 0.01) << statistics.cycles << " cycles";
    EXPECT_EQ(statistics.bottleneck(), bottleneck);
  });
}

TEST(Bottlenecks, FrontEnd) {
  expect_limit("", Triangles(kSpecks, flat(-9, 0, -1, 0, -1, 5)), "clip", kSpecks);
  expect_limit("clip.triangles_per_cycle=3", Triangles(kSpecks, flat(-9, 0, -1, 0, -1, 5)), "clip",
               kSpecks / 3.0);
  Triangles cut = specks(5000);
  for (TrianglePositions& triangle : cut) triangle[1].z = -0.001F;
  expect_limit("clip.cut_cycles=10", cut, "clip", 5000 * (10 + 2));

  expect_limit("setup.interval=3", specks(kSpecks), "setup", kSpecks * 3);
  expect_limit("setup.interval=5 setup.triangles_per_cycle=2", specks(kSpecks), "setup",
               kSpecks * 2.5);
  expect_limit("draw.attributes=13", specks(kSpecks), "setup", kSpecks * 4);
  expect_limit("draw.cull=back clip.triangles_per_cycle=4 setup.culls_per_cycle=2", specks(kSpecks),
               "setup", kSpecks / 2.0);
}

TEST(Bottlenecks, DistributorAndEngines) {
  const std::string wide = "clip.triangles_per_cycle=4 setup.triangles_per_cycle=4 ";
  expect_limit("engines.count=4", layers(4 * kLayers), "edge", kStamps);
  // Each engine gets two triangles in a row, and takes only one in a cycle.
  Triangles pairs = specks(kSpecks);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (Position& vertex : pairs[i]) vertex.x += static_cast<float>(32 * (i / 2 % 4));
  }
  expect_limit(wide + "engines.count=4", pairs, "distribute", kSpecks / 2.0);
  expect_limit("engines.count=4 engines.bin_size=512", layers(kLayers), "edge", kStamps);
  expect_limit(wide + "engines.count=4 walker.short_path=false", specks(kSpecks), "walker",
               kSpecks * 2);
}

TEST(Bottlenecks, Tiler) {
  // A cycle to bin each triangle, and another to read it back.
  expect_limit("pipeline.mode=tiled tiler.prefetch=256 tiler.triangle_bytes=12", specks(kSpecks),
               "tiler", kSpecks * 2);
}

TEST(Bottlenecks, Engine) {
  expect_limit("walker.tiles=16:8:4", layers(kLayers), "walker", kStamps + kTiles + kTiles / 4);
  expect_limit("edge.stamp=2x2", layers(kLayers), "edge", kQuads);
  expect_limit("edge.stamp=2x2 edge.units=2", layers(kLayers), "edge", kQuads / 2);
  expect_limit(
      "frame.samples=4 walker.traversal=bbox early_z.samples_per_cycle=4 "
      "memory.bytes_per_cycle=256 zcache.kilobytes=256",
      layers(kLayers), "edge", kStamps * 4);
  expect_limit("quad.quads_per_cycle=1", layers(kLayers), "quad", kQuads);
  expect_limit("frame.samples=8 early_z.samples_per_cycle=2", layers(kLayers), "early_z",
               kStamps * 4);
}

// Hi-Z takes a tile a cycle, as the walker gives them, so only its drains can make it the limit.
TEST(Bottlenecks, HiZDrains) {
  isolated([] {
    std::vector<Draw> draws;
    draws.reserve(1000);
    for (int i = 0; i < 1000; ++i) {
      draws.push_back(draw_of({flat(1, 1, 2.4F, 1, 1, 2.4F, i % 2 == 0 ? 0.25F : 0.75F)},
                              {.depth_test = i % 2 == 0 ? DepthTest::kLess : DepthTest::kGreater}));
    }
    const Statistics statistics = Scenario().run(frame_of(draws));
    const int hiz_to_shader = 5 + 3 + 1 + 3;
    const int partial_warp = 16 + 1 + 32;
    EXPECT_NEAR(statistics.cycles / 1000.0 / (hiz_to_shader + partial_warp + 1 + 4), 1, 0.01);
    EXPECT_EQ(statistics.bottleneck(), "hiz");
  });
}

TEST(Bottlenecks, Shader) {
  expect_limit("draw.cycles_per_quad=6", layers(kLayers), "shader", kQuads * 6 / 8);
  // A warp holds its place for a cycle to fill, one to issue, its latency, and one to free it.
  expect_limit("shader.latency=397 shader.quads_in_flight=64", layers(kLayers), "shader",
               kQuads / 64 * 400);
}

TEST(Bottlenecks, Memory) {
  expect_limit(kRawDepth + "memory.channels=1 memory.bytes_per_cycle=8", layers(kLayers), "memory",
               (kLinesRead + kTiles) * 256 / 8);
  expect_limit(kRawDepth + "memory.channels=4 memory.bytes_per_cycle=4 zcache.kilobytes=64",
               layers(kLayers), "memory", (kLinesRead + kTiles) * 256 / 16);
  // Reads and writes overlap, and there are more writes.
  expect_limit(kRawDepth +
                   "memory.latency=999 memory.bytes_per_cycle=256 zcache.ways=64 "
                   "zcache.misses_in_flight=4",
               layers(kLayers), "memory", kTiles / 4 * 1000);
}

TEST(Latency, OfAnIdlePipelineIsTheSumOfItsStages) {
  const std::string settings =
      "clip.latency=2 setup.latency=30 walker.latency=7 hiz.latency=11 edge.latency=5 "
      "quad.latency=3 early_z.latency=13 shader.warp_quads=1 shader.latency=17 ";
  constexpr Cycle kSum = 2 + 30 + 7 + 11 + 5 + 3 + 13 + (1 + 17);
  for (const auto& variant :
       {std::pair("", 0), std::pair("engines.count=2", 1), std::pair("hiz.enabled=false", -11)}) {
    isolated([&] {
      const auto& [more, extra] = variant;
      const Statistics statistics = Scenario(settings + more).run(specks(1));
      EXPECT_EQ(statistics.triangle_latency.percentile(100), kSum + extra) << more;
      EXPECT_EQ(statistics.quad_latency.percentile(100), 13 + 1 + 17) << more;
      EXPECT_EQ(statistics.cycles, kSum + extra + 1 + 64 / 32 + 100) << "with one line stored";
    });
  }
}

}  // namespace
}  // namespace rastersim::test
