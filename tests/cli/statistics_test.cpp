#include "tests/cli/fixture.h"

namespace rastersim::test {
namespace {

using Statistics = Program;

long sum_of(const Json& rows, const std::string& pointer) {
  long sum = 0;
  for (const Json& row : rows) sum += row.at(Json::json_pointer(pointer)).get<long>();
  return sum;
}

TEST_F(Statistics, HoldTheNamesThatScriptsRelyOn) {
  Json json = statistics(small + Arguments{"--set", "memory.latency=7"});
  EXPECT_EQ(json["version"], 1);
  EXPECT_EQ(json["check"], "pass");
  EXPECT_EQ(json["triangles"]["submitted"], 3);
  EXPECT_EQ(json["samples"]["passed"], 28);
  EXPECT_EQ(json["quads"]["shaded"], 12);
  EXPECT_DOUBLE_EQ(json["quads"]["efficiency"], 28.0 / 48);
  EXPECT_EQ(json["latency"]["triangle"]["count"], 3);
  EXPECT_LE(json["latency"]["triangle"]["p50"], json["latency"]["triangle"]["p99"]);
  EXPECT_LT(json["latency"]["triangle"]["max"], json["cycles"]);
  EXPECT_GT(json["host"]["simulate_seconds"].get<double>(), 0);
  EXPECT_NE(json["host"]["simd"].get<std::string>(), "");
  EXPECT_GT(json["sram_bits"].get<long>(), 64 * 8192);
  EXPECT_EQ(json["settings"]["memory"]["latency"], 7);
  EXPECT_EQ(statistics(small + Arguments{"--no-check"})["check"], "skipped");
}

TEST_F(Statistics, AddUpOverStagesDrawsEnginesAndFrames) {
  const std::string scene = dir.write("scene.toml",
                                      "frames = 2\n[[draw]]\nsource = 'gen:layers'\n"
                                      "[[draw]]\nsource = 'gen:random'\nshader = 'discard'\n"
                                      "gen.triangles = 300\n");
  Json json = statistics({scene, "--size", "200x120", "--set", "engines.count=3", "--set",
                          "frame.samples=2", "--set", "workload.order=shuffled"});
  const long cycles = json["cycles"];
  ASSERT_EQ(json["engines"].size(), 3);
  ASSERT_EQ(json["frames"].size(), 2);
  EXPECT_EQ(json["draws"].back()["frame"], 1);
  EXPECT_EQ(sum_of(json["frames"], "/cycles"), cycles);
  for (const Json& stages : {json["stages"], json["engines"][2]["stages"]}) {
    ASSERT_GE(stages.size(), 6);
    for (const Json& stage : stages) {
      EXPECT_GE(stage["starved"], 0);
      EXPECT_EQ(sum_of({stage["busy"], stage["starved"], stage["blocked"]}, ""), cycles);
      EXPECT_EQ(sum_of(stage["blocked_by"], ""), stage["blocked"]);
    }
  }
  for (const char* rows : {"draws", "engines", "frames"}) {
    EXPECT_EQ(sum_of(json[rows], "/samples/passed"), json["samples"]["passed"]) << rows;
  }
  EXPECT_EQ(sum_of(json["latency"]["quad"]["histogram"], "/count"), json["quads"]["shaded"]);
  EXPECT_EQ(json["triangles"]["after_clip"],
            sum_of(json["triangles"]["culled"], "") + json["triangles"]["set_up"].get<long>());
  EXPECT_GT(json["early_z"]["samples_killed"], 0);
  EXPECT_GT(json["imbalance"]["stamps"], 1);
  EXPECT_DOUBLE_EQ(json["time"]["ms_per_frame"], static_cast<double>(cycles) / 2e6);
  EXPECT_DOUBLE_EQ(json["memory"]["gb_per_second"],
                   json["memory"]["bytes"].get<double>() / static_cast<double>(cycles));
}

TEST_F(Statistics, CountWhatEarlyZKills) {
  const std::string twice = dir.write("twice.tri", "0 0 .2 8 0 .2 0 8 .2\n0 0 .7 8 0 .7 0 8 .7\n");
  Json json = statistics({twice, "--size", "8x8", "--set", "hiz.enabled=false"});
  EXPECT_EQ(json["early_z"]["samples_killed"], 28);
  EXPECT_EQ(json["early_z"]["quads_killed"], 10);
  EXPECT_EQ(json["early_z"]["kill_rate"], 0.5);
  EXPECT_EQ(json["pixels"]["helpers"], 12);
  EXPECT_EQ(json["samples"]["test_efficiency"], 56.0 / 128);
}

TEST_F(Statistics, HoldNoNanWhenEverythingIsCulled) {
  const Json json = statistics(small + Arguments{"--set", "draw.cull=back"});
  EXPECT_EQ(json["triangles"]["culled"]["facing"], 3);
  const Json leaves = json.flatten();
  for (const auto& [path, value] : leaves.items()) {
    const bool empty_list = path.starts_with("/settings") || path.ends_with("histogram");
    EXPECT_TRUE(!value.is_null() || empty_list) << path;
  }
}

TEST_F(Statistics, StayExactPastTwoToThe32Cycles) {
  const Json json = statistics({"gen:layers", "--size", "16x16", "--set", "draw.depth_test=always",
                                "--set", "draw.cycles_per_quad=1000000000"});
  EXPECT_GT(json["cycles"], 1L << 34);
  EXPECT_EQ(json["bottleneck"], "shader");
  EXPECT_GE(json["latency"]["quad"]["histogram"].back()["max"], json["latency"]["quad"]["max"]);
}

TEST_F(Statistics, RepeatButForTheHostsFigures) {
  const auto run = [](const Arguments& more) {
    Json json = statistics(Arguments{"--size", "96x54"} + more);
    json.erase("host");
    return json;
  };
  EXPECT_EQ(run({}), run({"--out", out}));
}

TEST_F(Statistics, AreTheSameWithRtlInTheLoop) {
  const Json model = statistics({"--size", "96x54"});
  for (const auto& [option, stages] :
       {std::pair{"edge", "edge"}, {"all", "setup,walker,edge,quad"}}) {
    const Json rtl = statistics({"--size", "96x54", "--rtl", option});
    EXPECT_EQ(rtl["rtl"], stages);
    for (const char* key : {"check", "cycles", "samples", "quads", "latency"}) {
      EXPECT_EQ(rtl[key], model[key]) << option << ' ' << key;
    }
  }
}

TEST_F(Statistics, SayWhichStagesTimingHasRtlToAnswerTo) {
  const auto with_rtl = [&](const std::string& traversal) {
    const Json json = statistics(small + Arguments{"--set", "walker.traversal=" + traversal});
    std::set<std::string> names;
    for (const auto& [name, stage] : json["stages"].items()) {
      if (stage["timing_basis"] != "formula") names.insert(name);
    }
    EXPECT_EQ(json["stages"]["edge"]["timing_basis"], "rtl");
    return names;
  };
  EXPECT_THAT(with_rtl("hierarchical"), testing::ElementsAre("edge", "quad", "setup", "walker"));
  EXPECT_THAT(with_rtl("scanline"), testing::ElementsAre("edge", "quad", "setup"));
}

TEST_F(Statistics, KeepOddNamesAsText) {
  const std::string odd = dir.write("a \"b\"\\\xFF.tri", read_bytes(square));
  EXPECT_THAT(statistics({odd, "--size", "8x8"})["draws"][0]["name"].get<std::string>(),
              HasSubstr("a \"b\"\\\xEF\xBF\xBD.tri"));
}

TEST_F(Statistics, OfTenThousandDrawsAreAllThere) {
  Json json = statistics({"gen:layers", "--size", "4x4", "--set", "gen.layers=10000"});
  ASSERT_EQ(json["draws"].size(), 10'000);
  EXPECT_EQ(sum_of(json["draws"], "/triangles/submitted"), json["triangles"]["submitted"]);
}

}  // namespace
}  // namespace rastersim::test
