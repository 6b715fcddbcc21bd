#include <gmock/gmock.h>

#include "model/pipeline/clip.h"
#include "model/pipeline/distributor.h"
#include "model/pipeline/early_z.h"
#include "model/pipeline/edge_unit.h"
#include "model/pipeline/hiz.h"
#include "model/pipeline/memory/memory.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/setup.h"
#include "model/pipeline/walker.h"
#include "tests/model/stage_bench.h"
#include "tests/support/isolated.h"

// Each stage between a source and a sink, against cycle counts worked out by hand.
namespace rastersim::test {
namespace {

using testing::ElementsAre;

const TrianglePositions kSmall = flat(1, 1, 3, 1, 1, 3);
const TrianglePositions kHalfFrame = flat(0, 0, 63, 0, 0, 63);

TEST(ClipAlone, TakesACycleForEachTriangleAndPieceAndMoreForACut) {
  isolated([] {
    Scene scene;
    Bench<InputTriangle, ScreenTriangle> bench(make_clip("clip", scene.context()));
    TrianglePositions cut = kSmall;
    cut[0].z = -1;
    EXPECT_THAT(bench.source.send({&scene.draw, 0, kSmall}, 2), ElementsAre(0, 1));
    EXPECT_THAT(bench.source.send({&scene.draw, 2, flat(-9, 0, -1, 0, -1, 5)}), ElementsAre(2));
    EXPECT_THAT(bench.source.send({&scene.draw, 3, cut}), ElementsAre(3 + 16 + 1));
    EXPECT_THAT(bench.sink.accepted, ElementsAre(2, 3, 21, 22));
    EXPECT_EQ(bench.stage->take_counts().busy, 21);
  });
}

TEST(SetupAlone, HasItsLatencyItsIntervalAndItsCullRate) {
  isolated([] {
    Scene scene;
    scene.machine.setup.interval = 3;
    Bench bench(make_setup("setup", scene.context()));
    bench.source.send(scene.screen(kSmall), 2);
    bench.source.send(scene.screen(flat(1, 1, 2, 2, 3, 3)), 4);
    bench.source.send(scene.screen(kSmall));
    EXPECT_THAT(bench.sink.accepted, ElementsAre(5 + 2, 5 + 5, 5 + 5 + 4 + 3));
    EXPECT_EQ(scene.draw.front_end.culled_zero_area, 4);
  });
}

TEST(SetupAlone, FillsItsRegistersAndQueueBeforeItPushesBack) {
  isolated([] {
    Scene scene;
    Bench bench(make_setup("setup", scene.context()));
    bench.sink.interval = 100;
    const Cycles accepted = bench.source.send(scene.screen(kSmall), 14);
    EXPECT_EQ(accepted[1 + 8 + 4 - 1], 12);
    EXPECT_EQ(accepted[13], 5 + 100 + 1);
  });
}

// The diagonal leaves 36 of the 64 small tiles, and one of the four large ones is rejected whole.
TEST(WalkerAlone, PaysForTheTilesThatItRejects) {
  isolated([] {
    Scene scene;
    Bench bench(make_walker("walker", scene.context()));
    EXPECT_THAT(bench.source.send(scene.region(kHalfFrame)), ElementsAre(4 + 3 * 16 - 1));
    EXPECT_EQ(bench.sink.accepted.size(), 36);
    EXPECT_EQ(scene.counts().tiles_rejected, 1 + 2 * 6);
    EXPECT_EQ(scene.counts().tiles_inside, 21);
    EXPECT_THAT(bench.source.send(scene.region(kSmall), 2), ElementsAre(52, 53));
  });
}

TEST(WalkerAlone, OtherTraversalsTakeTheirOwnSteps) {
  const auto expect_steps = [](Cycle steps, const auto& change) {
    isolated([&] {
      Scene scene;
      change(scene.machine.walker);
      Bench bench(make_walker("walker", scene.context()));
      EXPECT_THAT(bench.source.send(scene.region(kHalfFrame)), ElementsAre(steps - 1));
    });
  };
  expect_steps(64, [](Machine::Walker& walker) { walker.traversal = "bbox"; });
  expect_steps(2 * (8 + 7 + 6 + 5 + 4 + 3 + 2 + 1),
               [](Machine::Walker& walker) { walker.traversal = "scanline"; });
  // Rejections then cost a step only where they end a parent's children.
  expect_steps(4 + 36 + 2, [](Machine::Walker& walker) { walker.tests_per_cycle = 16; });
}

TEST(HiZAlone, SeesABoundOnlyFromItsDueCycle) {
  isolated([] {
    Scene scene;
    TileBounds bounds(scene.format, scene.machine);
    bounds.clear(0xFFFFFF);
    Feedback<BoundsUpdate> updates;
    updates.post(3, {0, {0, 0x400000}});
    Bench<Tile, Tile> bench(std::make_unique<HiZ>("hiz", scene.context(), bounds, updates, false));
    EXPECT_THAT(bench.source.send(scene.tile({0, 0, 8, 8}, true), 5), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(bench.sink.accepted, ElementsAre(5, 6, 7));
    EXPECT_EQ(bench.sink.items[0].hint, DepthHint::kOverwrites);
    EXPECT_EQ(bench.sink.items[1].hint, DepthHint::kTest);
    EXPECT_EQ(scene.counts().hiz_rejected, 2);
  });
}

TEST(EdgeAlone, TakesAPassForEachSampleGroupOfEachStamp) {
  isolated([] {
    Scene scene(4);
    scene.machine.edge.samples_per_cycle = 2;
    Bench bench(make_edge_unit("edge", scene.context()));
    EXPECT_THAT(bench.source.send(scene.tile({2, 1, 8, 4}, false)), ElementsAre(3));
    EXPECT_THAT(bench.source.send(scene.tile({8, 8, 16, 16}, true)), ElementsAre(7));
    EXPECT_THAT(bench.sink.accepted, ElementsAre(4, 6, 7, 8, 9, 10));
    EXPECT_EQ(bench.sink.items[0].coverage[3], 0xF0C0);
  });
}

TEST(QuadAlone, TakesAStepForEachGroupAndEachEmptyStamp) {
  isolated([] {
    Scene scene;
    scene.machine.quad.quads_per_cycle = 2;
    Bench bench(make_quad_emitter("quad", scene.context()));
    EXPECT_THAT(bench.source.send(scene.stamp(0x8102)), ElementsAre(1));
    EXPECT_THAT(bench.source.send(scene.stamp(0)), ElementsAre(2));
    EXPECT_THAT(bench.source.send(scene.stamp(0x0030)), ElementsAre(3));
    EXPECT_THAT(bench.sink.accepted, ElementsAre(1, 2, 4));
    EXPECT_EQ(bench.sink.items[0].lanes, 0x0F0F);
    EXPECT_EQ(bench.sink.items[1].lanes, 0xF000);
  });
}

TEST(EarlyZAlone, WaitsForALineOnceAndDropsWhatFails) {
  isolated([] {
    Scene scene;
    scene.machine.zcache.fast_clear = scene.machine.zcache.compression = false;
    DepthStore store(scene.format, scene.machine);
    MemoryPort port("port", scene.machine);
    Memory memory("memory", scene.machine);
    port.socket.bind(memory.socket);
    DepthCache cache(scene.format, scene.machine, store, port);
    Feedback<BoundsUpdate> updates;
    ShaderExits exits;
    EventLog log(scene.format, scene.machine);
    Bench<QuadGroup, ShaderGroup> bench(
        make_early_z("early_z", scene.context(), {0, store, &cache, updates, exits, log}));
    store.values.clear(0xFFFFFF);
    store.lines[0].stored_quarters = DepthLine::kRaw;

    const Stamp left = scene.stamp(0xFFFF);
    const Stamp right = scene.stamp(0x000F, 4);
    EXPECT_THAT(bench.source.send({&left, 0xFFFF}, 2), ElementsAre(0, 1));
    EXPECT_THAT(bench.source.send({&right, 0x000F}), ElementsAre(2));
    const Cycle line_arrives = 256 / 32 + 100;
    EXPECT_THAT(bench.sink.accepted, ElementsAre(line_arrives, line_arrives + 2));
    EXPECT_EQ(scene.counts().samples_passed, 20);
    EXPECT_EQ(scene.counts().cache_misses, 1);
    EXPECT_EQ(scene.counts().bytes_read, 256);
  });
}

TEST(DistributorAlone, StallsOnAFullEngineQueue) {
  isolated([] {
    Scene scene;
    scene.machine.engines = {.count = 2, .bin_pattern = BinPattern::kColumns, .queue = 2};
    Distributor distributor("distribute", scene.context());
    Source<Region> source(distributor);
    std::array<Sink<Region>, 2> engines{Sink<Region>(), Sink<Region>()};
    for (int i = 0; i < 2; ++i) distributor.out(i).bind(engines[i].in);
    engines[0].interval = 10;

    EXPECT_THAT(source.send(scene.region(kSmall), 4), ElementsAre(0, 1, 2, 12));
    // The idle engine starts at once; the distributor waits for the other.
    EXPECT_THAT(source.send(scene.region(kHalfFrame)), ElementsAre(22));
    source.out.drain(source.next);
    EXPECT_THAT(engines[0].accepted, ElementsAre(1, 11, 21, 31, 41, 51));
    EXPECT_THAT(engines[1].accepted, ElementsAre(14, 15));
  });
}

}  // namespace
}  // namespace rastersim::test
