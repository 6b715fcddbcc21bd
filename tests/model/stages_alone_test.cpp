#include <gmock/gmock.h>

#include "model/pipeline/clip.h"
#include "model/pipeline/depth/depth_setup-inl.h"
#include "model/pipeline/distributor.h"
#include "model/pipeline/edge_unit.h"
#include "model/pipeline/hiz.h"
#include "model/pipeline/memory/memory.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/setup.h"
#include "model/pipeline/shader_sink.h"
#include "model/pipeline/walker.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

// Each stage between a source and a sink, against cycle counts worked out by hand.
namespace rastersim::test {
namespace {

using testing::ElementsAre;
using Cycles = std::vector<Cycle>;

// Accepts an item every `interval` cycles.
template <class Item>
class Sink final : public sc_core::sc_module, public Receiver<Item> {
 public:
  explicit Sink(const sc_core::sc_module_name& name = sc_core::sc_gen_unique_name("sink"))
      : sc_core::sc_module(name) {}

  Cycle interval = 1;
  Cycles accepted;
  std::vector<Item> items;  // Their pointers dangle.

 private:
  void b_transport(Transfer<Item>& transfer, sc_core::sc_time& /*unused*/) override {
    if (!accepted.empty()) transfer.cycle = std::max(transfer.cycle, accepted.back() + interval);
    accepted.push_back(transfer.cycle);
    items.push_back(*transfer.item);
  }
  void advance(Cycle /*unused*/) override {}
  Cycle drain(Cycle cycle) override { return cycle; }
};

template <class Item>
class Source final : public sc_core::sc_module {
 public:
  explicit Source(Receiver<Item>& receiver, const sc_core::sc_module_name& name = "source")
      : sc_core::sc_module(name) {
    out.bind(receiver.in);
  }

  // Offers copies back to back, and returns when each was accepted.
  Cycles send(const Item& item, int count = 1) {
    if (!sc_core::sc_start_of_simulation_invoked()) sc_core::sc_start(sc_core::SC_ZERO_TIME);
    Cycles accepted;
    for (int i = 0; i < count; ++i) next = accepted.emplace_back(out.offer(item, next, next)) + gap;
    return accepted;
  }

  Sender<Item> out;
  Cycle next = 0;
  Cycle gap = 1;
};

template <class In, class Out>
struct Bench {
  explicit Bench(std::unique_ptr<Filter<In, Out>> unit) : stage(std::move(unit)), source(*stage) {
    stage->out.bind(sink.in);
  }

  std::unique_ptr<Filter<In, Out>> stage;
  Source<In> source;
  Sink<Out> sink;
};

// A draw, and builders of the items that each stage takes.
struct Scene {
  explicit Scene(int samples = 1, const DrawState& state = {})
      : format(format_of(64, 64, samples)), draw(format, state, Space::kWindow, 0) {}

  StageContext context() const { return {format, machine}; }
  const Funnel& counts() { return draw.engine_counts(0); }

  ScreenTriangle screen(const TrianglePositions& p) {
    const auto at = [&](int i) { return draw.clipper.project(p[i]); };
    return {{&draw, 0, 0, 0}, {at(0), at(1), at(2)}, draw.bounds};
  }

  Region region(const TrianglePositions& positions) {
    const ScreenTriangle input = screen(positions);
    Triangle& triangle = triangles.emplace_back();
    triangle.tag = input.tag;
    triangle.counts = &draw.engine_counts(0);

    using namespace HWY_NAMESPACE;
    const TriangleLanes<OneTriangle> lane{0};
    WindowBlock window;
    window.set(0, input.vertices);
    EdgeBlock edges;
    edges.survivors = 1;
    EdgeLanes<OneTriangle> lanes{};
    EXPECT_TRUE(edges.work_out(lane, EdgeSetup(format, machine), window, draw, draw.bounds, lanes));
    DepthBlock depth;
    depth.work_out(lane, DepthSetup(format), window, lanes, 1, draw.state);
    Region result{};
    edges.read(0, triangle, result);
    depth.read(0, DepthSetup(format), triangle.depth);
    return result;
  }

  // Of a triangle that covers the frame.
  Tile tile(const Box& box, bool inside, float z = 0.5F) {
    const Region all = region(flat(-10, -10, 200, -10, -10, 200, z));
    return {all.triangle, box, all.origin_of(box, machine.footprint(), format.subpixel_bits),
            inside, DepthHint::kTest};
  }

  Stamp stamp(LaneMask lanes, Pixel x = 0, float z = 0.5F) {
    const Tile part = tile({x, 0, x + 4, 4}, true, z);
    Stamp result{part.triangle, x, 0, part.origin, DepthHint::kTest, {}};
    result.coverage.fill(lanes);
    return result;
  }

  FrameFormat format;
  Machine machine;
  DrawContext draw;
  std::deque<Triangle> triangles;
};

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

TEST(ShaderAlone, FillsWarpsTimesOutAndLimitsWorkInFlight) {
  isolated([] {
    Scene scene;
    scene.machine.shader = {
        .warp_quads = 8, .quads_per_cycle = 2, .latency = 20, .quads_in_flight = 16, .timeout = 5};
    Latencies latencies;
    ShaderExits exits;
    ShaderSink shader("shader", scene.context(), latencies, exits);
    Source<ShaderGroup> source(shader);
    const Stamp stamp = scene.stamp(0xFFFF);
    // The first warp closes in cycle 1, issues in 2 to 5, and leaves in 25.
    EXPECT_THAT(source.send({&stamp, 0xFFFF, 4, 0, {}}, 5), ElementsAre(0, 1, 2, 3, 26));
    EXPECT_EQ(source.out.drain(source.next), 26 + 5 + 4 + 20 + 1);
    using Entry = Histogram::Entry;
    EXPECT_THAT(latencies.take_quads().entries(),
                ElementsAre(Entry{25, 8}, Entry{29, 8}, Entry{55, 4}));
    const StageCounts counts = shader.take_counts();
    EXPECT_EQ(counts.busy, 3 * 4);
    EXPECT_EQ(counts.blocked_by(Stall::kLimit), 26 - 10);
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
