#include <gmock/gmock.h>

#include "model/core/errors.h"
#include "sim/workloads/workload.h"
#include "tb/core_bench/core_bench.h"
#include "tb/unit/blocks.h"
#include "tb/unit/builder.h"
#include "tb/unit/instruments.h"
#include "tb/unit/process.h"
#include "tests/cosim/sources.h"
#include "tests/cosim/variants.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"
#include "tests/support/paths.h"

namespace rastersim::test {
namespace {

const UnitCalls& checked_core(const FrameFormat& format = {}, const Machine& machine = {}) {
  return build_unit(checked(core_source(format, machine)));
}

CoreComparison expect_agreement(CoreBench& bench, const Frame& frame, Consumer consumer = {}) {
  const CoreComparison result = bench.run(frame, consumer);
  EXPECT_EQ(result.core_cycles, result.model_cycles);
  EXPECT_EQ(result.mistimed_quads, 0);
  EXPECT_TRUE(result.same_activity);
  return result;
}

void check_seeds(std::uint64_t seeds, int variant, const UnitCalls* core = nullptr) {
  for (std::uint64_t seed = 1; seed <= seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random(seed);
    const Platform platform = random_platform(random, variant);
    if (core_refusal(platform.machine)) continue;
    if (core == nullptr) core = &checked_core(platform.format, platform.machine);
    isolated([&] {
      CoreBench bench(platform.format, platform.machine, *core);
      const Frame frame = random_frame(random, platform.format);
      expect_agreement(bench, frame);
      expect_agreement(bench, frame, {seed});
    });
  }
}

TEST(Core, GivesTheGoldenQuadsInTheModelsCyclesUnderRandomStalls) { check_seeds(100, 0); }

class SlowCoreVariants : public testing::TestWithParam<int> {};

TEST_P(SlowCoreVariants, GiveTheGoldenQuadsInTheModelsCyclesUnderRandomStalls) {
  check_seeds(150, GetParam());
}

INSTANTIATE_TEST_SUITE_P(, SlowCoreVariants, testing::Range(1, kVariants));

// Vertices at the guard band's corners, seen from the far corner of the largest frame.
TEST(Core, HoldsTheWidestValues) {
  isolated([] {
    const FrameFormat format = format_of(kMaxFrameSide, kMaxFrameSide);
    const auto far = static_cast<float>(format.guard_band());
    Random random(1);
    Triangles triangles(400);
    for (TrianglePositions& triangle : triangles) {
      const auto corner = [&] { return random.pick({-far, far}); };
      const auto near = [&] { return static_cast<float>(kMaxFrameSide - random.uniform(0, 40)); };
      triangle = flat(corner(), corner(), corner(), corner(), near(), near());
      if (random.chance(0.3)) triangle[2] = {corner(), corner(), 0.5F, 1};
    }
    DrawState state;
    state.scissor = Box{kMaxFrameSide - 37, kMaxFrameSide - 41, kMaxFrameSide, kMaxFrameSide};
    CoreBench bench(format, {}, checked_core());
    EXPECT_GT(expect_agreement(bench, frame_of({draw_of(triangles, state)})).quads, 10'000);
  });
}

TEST(Core, SustainsATriangleACycleAndFillsTheScreen) {
  isolated([] {
    CoreBench bench({}, {}, checked_core());
    Triangles small;
    for (int i = 0; i < 10'000; ++i) {
      const auto x = static_cast<float>(i % 400 * 4);
      small.push_back(flat(x, 8, x + 4, 8, x, 12));
    }
    constexpr Cycle kLatency = 5 + 1 + 3 + 1;
    EXPECT_EQ(expect_agreement(bench, frame_of({draw_of(small)})).core_cycles, 10'000 + kLatency);

    const CoreComparison fill =
        expect_agreement(bench, frame_of({draw_of(rect(0, 0, 1920, 1080))}));
    EXPECT_EQ(fill.pixels, 1920 * 1080);
    EXPECT_GE(fill.pixels, 15 * fill.core_cycles);
  });
}

// Skybox's RTL, Verilated with ideal memory and 16 pixels a cycle, on such triangles.
TEST(Core, GivesMoreQuadsACycleThanSkybox) {
  struct Size {
    const char* triangles;
    const char* area;
    double skybox;
    double factor;
  };
  isolated([] {
    Settings settings = resolve_settings({.size = "1024x1024"});
    CoreBench bench(settings.format, settings.machine, checked_core());
    for (const Size& size : {Size{"100000", "4", 0.084, 10}, Size{"20000", "100", 0.52, 3},
                             Size{"300", "10000", 2.13, 1.5}}) {
      settings.set("gen.triangles", size.triangles);
      settings.set("gen.area", size.area);
      const CoreComparison result = expect_agreement(bench, Workload("gen:random").frame(settings));
      EXPECT_GE(result.quads, size.factor * size.skybox * result.core_cycles) << size.area;
    }
  });
}

TEST(Core, BenchSeesAModelThatIsOneEntryOff) {
  isolated([] {
    Machine machine;
    ++machine.quad.size.queue;
    CoreBench bench({}, machine, checked_core());
    EXPECT_FALSE(bench.run(frame_of({draw_of(rect(0, 0, 300, 200))}), {.stall_seed = 1}).agrees());
  });
}

TEST(Core, BenchSeesAModelThatIsOneCycleOff) {
  isolated([] {
    Machine machine;
    ++machine.edge.size.latency;
    CoreBench bench({}, machine, checked_core());
    const CoreComparison result = bench.run(frame_of({draw_of(rect(0, 0, 30, 20))}), {});
    EXPECT_EQ(result.model_cycles, result.core_cycles + 1);
    EXPECT_EQ(result.mistimed_quads, result.quads);
  });
}

TEST(SlowCore, BenchSeesAWrongFillRule) {
  isolated([] {
    const UnitSource source = changed(core_source({}, {}), "- SumBits'(bias_q)", "");
    CoreBench bench({}, {}, build_unit(source));
    EXPECT_THAT([&] { bench.run(frame_of({draw_of(rect(0, 0, 6, 6))}), {}); },
                testing::ThrowsMessage<CheckFailure>(testing::HasSubstr("from the golden model")));
  });
}

// Yosys can misread SystemVerilog without a word, so what it made of the core runs too.
TEST(SlowCore, AgreesAsYosysReadsIt) {
  const ScratchDir scratch;
  std::string script = "read_verilog -sv";
  for (const SourceFile& file : rtl_files()) {
    script += " " + scratch.write(file.name, file.text).filename().string();
  }
  script += "; prep -flatten -top raster_core; write_verilog -noattr netlist.v";
  const ProcessResult yosys = run_process({"yosys", "-q", "-e", ".", "-p", script}, scratch.path());
  ASSERT_TRUE(yosys.succeeded) << yosys.output;
  const UnitSource netlist{"raster_core",
                           {{"netlist.v", read_bytes(scratch.path() / "netlist.v")}}};
  check_seeds(60, 0, &build_unit(netlist));
}

TEST(SlowCore, AgreesOnSponzaWithEachSupportedPreset) {
  const std::filesystem::path scene = extra_scene("sponza.glb");
  if (scene.empty()) GTEST_SKIP() << "no sponza.glb";
  const Workload sponza(scene);
  for (const char* preset : {"default", "embedded", "mobile"}) {
    isolated([&] {
      const Settings settings = resolve_settings({.arch = preset, .size = "960x540"});
      CoreBench bench(settings.format, settings.machine);
      EXPECT_GT(expect_agreement(bench, sponza.frame(settings), {.stall_seed = 2}).quads, 100'000);
    });
  }
}

}  // namespace
}  // namespace rastersim::test
