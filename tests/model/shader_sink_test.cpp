#include "model/pipeline/shader_sink.h"

#include <gmock/gmock.h>

#include "tests/model/stage_bench.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

using testing::ElementsAre;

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

// The shader's rules a quad at a time, with no credit.
struct QuadByQuadShader {
  Cycle accept(const ShaderGroup& group, Cycle cycle) {
    const Triangle& triangle = *group.stamp->triangle;
    if (triangle.tag.draw != draw || cycle > opened + settings.timeout) close(cycle);
    draw = triangle.tag.draw;
    for (int quad = 0; quad < group.quads; ++quad) {
      const Count ahead = std::ssize(exits) - settings.quads_in_flight / settings.warp_quads;
      if (ahead >= 0) cycle = std::max(cycle, exits[ahead] + 1);
      if (warp.empty()) opened = cycle;
      warp.emplace_back(triangle.tag, group.emitted);
      if (std::ssize(warp) == settings.warp_quads) close(cycle);
    }
    return cycle;
  }

  void close(Cycle cycle) {
    if (warp.empty()) return;
    free_from = std::max(free_from, std::min(cycle, opened + settings.timeout) + 1) +
                divide_up(settings.warp_quads, settings.quads_per_cycle);
    const Cycle exit = exits.emplace_back(free_from - 1 + settings.latency);
    for (const auto& [tag, emitted] : std::exchange(warp, {})) {
      latencies.note_quads(exit - emitted, 1);
      latencies.note_triangle(tag.id, exit - tag.entered);
    }
  }

  Machine::ShaderCores settings;
  const DrawContext* draw = nullptr;
  std::vector<std::pair<TriangleTag, Cycle>> warp = {};
  Cycle opened = 0;
  Cycle free_from = 0;
  Cycles exits = {};
  Latencies latencies = {};
};

void check_shader_credit(std::uint64_t seed) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random(seed);
  std::array<Scene, 2> draws{Scene(), Scene()};
  const Machine::ShaderCores settings = draws[0].machine.shader = {
      random.pick({1, 3, 8, 64}), random.pick({1, 4, 8}), random.pick({1, 32, 200}),
      random.pick({64, 256, 4096}), random.pick({1, 16, 500})};
  Latencies latencies;
  ShaderExits exits;
  ShaderSink shader("shader", draws[0].context(), latencies, exits);
  Source<ShaderGroup> source(shader);
  QuadByQuadShader reference{settings};

  const std::array stamps{draws[0].stamp(0xFFFF), draws[1].stamp(0xFFFF)};
  const int longest_gap = random.pick({0, 2, 40});
  int draw = 0;
  for (TriangleId id = 0; id < 600; ++id) {
    draw ^= random.pick({0, 0, 0, 0, 0, 0, 0, 1});
    TriangleTag& tag = draws[draw].triangles.back().tag;
    tag = {tag.draw, id, 0, source.next};
    for (int groups = random.pick({1, 2, 9}); groups > 0; --groups) {
      source.next += random.pick({0, 0, 0, longest_gap});
      const ShaderGroup group{&stamps[draw], 0, random.pick({1, 2, 3, 4}), source.next, {}};
      const Cycle expected = reference.accept(group, source.next);
      ASSERT_THAT(source.send(group), ElementsAre(expected));
    }
  }
  reference.close(std::numeric_limits<Cycle>::max());
  EXPECT_EQ(source.out.drain(source.next), reference.exits.back() + 1);
  EXPECT_TRUE(latencies.take_quads() == reference.latencies.take_quads());
  EXPECT_TRUE(latencies.take_triangles() == reference.latencies.take_triangles());
}

TEST(ShaderAlone, TakesOnCreditWhatItWouldTakeQuadByQuad) {
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    isolated([seed] { check_shader_credit(seed); });
  }
}

}  // namespace
}  // namespace rastersim::test
