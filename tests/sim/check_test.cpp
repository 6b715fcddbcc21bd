#include <gmock/gmock.h>

#include <sstream>

#include "model/pipeline/edge_unit.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/setup.h"
#include "model/pipeline/walker.h"
#include "sim/check/frame_check.h"
#include "sim/run/simulate.h"
#include "sim/stats/json.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"
#include "tests/support/paths.h"
#include "tests/support/tampered_stage.h"

namespace rastersim::test {
namespace {

using testing::HasSubstr;

// The last triangle hides both of the others, so no fault in them shows in the picture.
constexpr std::string_view kHidden =
    "40 40 0.9  60 40 0.9  40 60 0.9\n"
    "0 0 0.5  32 0 0.75  0 32 0.5\n"
    "0 0 0.1  200 0 0.1  0 200 0.1\n";

void run_with(const StageOverrides& overrides, const std::vector<std::string>& sets,
              const std::function<void(const RunResult&)>& expect) {
  const ScratchDir dir;
  const Workload workload(dir.write("hidden.tri", kHidden));
  isolated([&] {
    const Settings settings = resolve_settings({.size = "64x64", .sets = sets});
    expect(simulate(workload, settings, {.overrides = &overrides}));
  });
}

struct Place {
  std::string stage;
  Pixel x;
  Pixel y;
  int sample = 0;
};

void expect_fault(const StageOverrides& overrides, const Place& place, const std::string& expected,
                  const std::string& actual, const std::vector<std::string>& sets = {}) {
  run_with(overrides, sets, [&](const RunResult& result) {
    EXPECT_EQ(result.check(), "fail");
    ASSERT_TRUE(result.failure && result.failure->mismatch);
    const Mismatch& found = *result.failure->mismatch;
    EXPECT_EQ(found.triangle, 1);
    EXPECT_EQ(std::tie(found.stage, found.x, found.y, found.sample),
              std::tie(place.stage, place.x, place.y, place.sample));
    EXPECT_GT(found.cycle, 0);
    EXPECT_LT(found.cycle, result.total.cycles);
    EXPECT_THAT(found.expected, HasSubstr(expected));
    EXPECT_THAT(found.actual, HasSubstr(actual));
    EXPECT_THAT(result.failure->message, HasSubstr("triangle 1 (draw 0"));
    EXPECT_THAT(result.failure->message, HasSubstr("cycle " + std::to_string(found.cycle)));
  });
}

// An edge unit that gets one stamp of triangle 1 wrong.
StageOverrides wrong_edge(Pixel x, Pixel y, const std::function<void(Stamp&)>& change) {
  StageOverrides overrides;
  overrides.edge = tampered(make_edge_unit, [=](Stamp& stamp) {
    if (stamp.triangle->tag.id == 1 && stamp.x == x && stamp.y == y) change(stamp);
    return true;
  });
  return overrides;
}

LaneMask bit(Pixel x, Pixel y) { return LaneMask{1} << lane_of(x, y); }

TEST(Check, PassesWhenNothingIsWrong) {
  run_with(wrong_edge(0, 0, [](Stamp&) {}), {},
           [](const RunResult& result) { EXPECT_EQ(result.check(), "pass"); });
}

TEST(Check, FindsAHiddenSampleThatTheEdgeUnitLost) {
  const auto lose = wrong_edge(8, 4, [](Stamp& stamp) { stamp.coverage[0] &= ~bit(1, 2); });
  expect_fault(lose, {"edge", 9, 6}, "passed with depth 0.574", "not covered");
  expect_fault(lose, {"edge", 9, 6}, "passed", "not covered",
               {"engines.count=3", "pipeline.mode=tiled"});
  expect_fault(wrong_edge(8, 4, [](Stamp& stamp) { stamp.coverage[2] &= ~bit(1, 2); }),
               {"edge", 9, 6, 2}, "passed", "not covered", {"frame.samples=4"});
}

TEST(Check, FindsAHiddenSampleThatTheEdgeUnitInvented) {
  expect_fault(wrong_edge(12, 16, [](Stamp& stamp) { stamp.coverage[0] |= bit(3, 3); }),
               {"edge", 15, 19}, "not covered", "passed with depth");
}

TEST(Check, FindsWrongEdgeValuesByTheDepthThatTheyGive) {
  expect_fault(wrong_edge(8, 4, [](Stamp& stamp) { stamp.origin[1] += 1000; }), {"edge", 8, 4},
               "passed with depth 0.56640625", "passed with depth 0.5664",
               {"frame.depth_format=d32f"});
}

TEST(Check, BlamesAWalkerThatDropsRepeatsOrOverratesATile) {
  const auto wrong_walker = [](Pixel x, Pixel y, const Tamper<Tile>& change) {
    StageOverrides overrides;
    overrides.walker = tampered(make_walker, [=](Tile& tile) {
      return tile.triangle->tag.id != 1 || !tile.box.contains(x, y) || change(tile);
    });
    return overrides;
  };
  expect_fault(wrong_walker(8, 8, [](Tile&) { return false; }), {"walker", 8, 8}, "passed",
               "dropped before the depth test");
  expect_fault(wrong_walker(16, 8, [](Tile& tile) { return tile.inside = true; }),
               {"walker", 23, 8}, "not covered", "passed");
  const auto repeat = [](Tile& tile) {
    tile.box = {0, 0, 8, 8};
    return true;
  };
  expect_fault(wrong_walker(8, 0, repeat), {"walker", 0, 0}, "passed", ", then passed",
               {"draw.depth_test=always"});
}

TEST(Check, BlamesSetupOrTheQuadEmitterForWhatTheyDrop) {
  StageOverrides setup;
  setup.setup = tampered(make_setup, [](Region& region) { return region.triangle->tag.id != 1; });
  expect_fault(setup, {"setup", 0, 0}, "passed", "dropped");
  StageOverrides quad;
  quad.quad = tampered(make_quad_emitter, [](QuadGroup& group) {
    return group.stamp->triangle->tag.id != 1 || group.stamp->x != 4;
  });
  expect_fault(quad, {"quad", 4, 0}, "passed", "dropped");
}

TEST(Check, SaysSoIfAFaultDoesNotRecur) {
  bool done = false;
  const auto once = [&done](Stamp& stamp) {
    if (!std::exchange(done, true)) stamp.coverage[0] = 1;
  };
  run_with(wrong_edge(8, 4, once), {}, [](const RunResult& result) {
    ASSERT_TRUE(result.failure);
    EXPECT_THAT(result.failure->message, HasSubstr("triangle 1"));
    EXPECT_THAT(result.failure->message, HasSubstr("not when the frame was replayed"));
  });
}

TEST(Check, AScoreboardsFailureOrAHangFailsItToo) {
  const auto expect_message = [](const std::string& text) {
    return [text](const RunResult& result) {
      ASSERT_TRUE(result.failure);
      EXPECT_THAT(result.failure->message, HasSubstr(text));
      std::ostringstream json;
      write_json(json, result);
      EXPECT_THAT(json.str(), HasSubstr("\"check\": \"fail\""));
      EXPECT_THAT(json.str(), testing::Not(HasSubstr("\"cycles\":")));
    };
  };
  run_with(wrong_edge(8, 4, [](Stamp&) { throw CheckFailure("bad mask"); }), {},
           expect_message("bad mask"));
  run_with(wrong_edge(8, 4, [](Stamp&) { throw Hang("no answer", 50); }), {},
           expect_message("no answer\nqueues:"));
}

TEST(Check, UsesTheDigestsThatItIsGiven) {
  const Workload workload("gen:layers");
  const Settings settings = resolve_settings({.size = "40x24"});
  const auto check_with = [&](const std::vector<FrameDigest>& golden, const std::string& verdict) {
    isolated([&] {
      Settings other = settings;
      other.set("engines.count", "4");
      EXPECT_EQ(simulate(workload, other, {.golden = golden}).check(), verdict);
    });
  };
  std::vector<FrameDigest> golden = golden_digests(workload, settings);
  check_with(golden, "pass");
  golden[0].depth_image ^= 1;
  check_with(golden, "fail");
  golden[0].depth_image ^= 1;
  golden[0].triangles.back() ^= 1;
  check_with(golden, "fail");
}

TEST(Check, GoldenBandsAddUpToTheWholeFrame) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const FrameFormat format = random_format(random);
    const Frame frame = random_frame(random, format);
    for (const int threads : {2, 3, format.height + 1}) {
      EXPECT_TRUE(golden_digest(frame, format, {}, threads) == golden_digest(frame, format))
          << "seed " << seed << " on " << threads << " threads";
    }
  }
}

TEST(Check, PassesOnRandomMachinesAndFrames) {
  for (int seed = 0; seed < 10; ++seed) {
    isolated([seed] {
      Random random(seed);
      const FrameFormat format = random_format(random);
      Simulation simulation(format, random_machine(random, format));
      const Frame frame = random_frame(random, format);
      FrameCheck check(frame, format);
      simulation.run(frame, std::array{&check.observer()});
      const std::optional<Failure> failure = check.verdict(simulation);
      EXPECT_FALSE(failure) << "seed " << seed << ": " << failure->message;
    });
  }
}

}  // namespace
}  // namespace rastersim::test
