#include <fstream>

#include "tests/verify/command_fixture.h"

namespace rastersim::test {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::Not;

using Verify = Command;
using SlowVerify = Command;

TEST_F(Verify, PassesAndHitsEveryBinWithNothingToCompile) {
  const Finished done = Child(Arguments{"env", "RASTERSIM_CACHE=/dev/null/none"} +
                              rastersim_command({"verify", "--json", "--junit", "j.xml"}))
                            .wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(done.err, "");
  const Json json = Json::parse(done.out);
  EXPECT_EQ(json["check"], "pass");
  EXPECT_EQ(json["bins"]["missed"], Json::array());
  EXPECT_GT(json["bins"]["hit"], 600);
  EXPECT_EQ(json["stages"].size(), 4);
  EXPECT_THAT(read_bytes("j.xml"), HasSubstr(R"(<testsuite name="quad" tests="10" failures="0">)"));
}

TEST_F(Verify, SeedsRepeatAndMerge) {
  const auto quad_with = [&](const Arguments& seeds) {
    return json_of(verify + Arguments{"--rtl", "quad"} + seeds)["stages"]["quad"];
  };
  const Json seventh = quad_with({"--seed", "7"});
  EXPECT_EQ(quad_with({"--seed", "7"}), seventh);
  EXPECT_NE(quad_with({"--seed", "8"})["cycles"], seventh["cycles"]);
  EXPECT_EQ(quad_with({"--seed", "7", "--seeds", "3"})["tests"], 26);
}

TEST_F(Verify, AFailureShowsItsSmallestInputAndItsCommandRepeatsIt) {
  set_fault("inclusive");
  fs::rename(square, "it's a square.tri");
  const Arguments command = Arguments{"verify", "it's a square.tri", "--seed", "9"} + faulty_unit;
  const Finished first = run_rastersim(command + Arguments{"--json", "--junit", "j.xml"});
  EXPECT_EQ(first.status, 1);
  EXPECT_THAT(first.err, HasSubstr("with seed 9"));
  EXPECT_THAT(first.err, ContainsRegex("expected +actual +difference\n +\\. \\. \\. \\. +# \\. "));
  EXPECT_THAT(read_bytes("j.xml"), HasSubstr("<failure message=\"mismatch at cycle"));
  const Json json = Json::parse(first.out);
  EXPECT_EQ(json["check"], "fail");
  const Json& failure = json["stages"]["edge"]["failure"];
  EXPECT_EQ(failure["shrunk_inputs"], 1);
  ASSERT_EQ(failure["waveform"], "verify-edge-seed9.fst") << first.err;
  EXPECT_GT(fs::file_size("verify-edge-seed9.fst"), 1000);

  const Finished again =
      Child({"sh", "-c", failure["repeat"].get<std::string>() + " --json"}).wait();
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(again.out, first.out);
}

TEST_F(Verify, RefusesBadOptionsBeforeItRuns) {
  const auto refused = [&](const Arguments& more, const std::string& cause) {
    expect_refusal(run_rastersim(verify + more), cause);
  };
  refused({"--seed", "-1"}, "--seed");
  refused({"--samples", "3"}, "--samples");
  refused({"--rtl", "hiz"}, "not 'hiz'");
  refused({"--set", "walker.traversal=scanline"}, "walker.traversal");
  refused({"--junit", "no/j.xml"}, "cannot write no/j.xml");
  refused({"--wave", "w.txt"}, ".fst or .vcd");
  refused({"--dut", faulty}, "--top");
  refused({"--top", "a"}, "--dut");
  refused({"--dut", "none.sv", "--top", "a"}, "cannot read none.sv");
  refused({"--waivers", dir.write("w.toml", "[[waiver]]\nsignals = 'x'")},
          "w.toml:1: a waiver needs a reason");
  refused({"--waivers", dir.write("w.toml", "version = 2")}, "version 2");
  expect_refusal(run_rastersim(run + Arguments{"--wave", "w.fst"}), "--rtl or --dut");
  expect_refusal(
      run_rastersim(run + Arguments{"--rtl", "edge", "--wave", "w.fst", "--wave-cycles", "9:3"}),
      "--wave-cycles");
}

TEST_F(SlowVerify, ARunWritesAWindowOfItsWaveformAndKeepsItsCycles) {
  const Arguments slow =
      run + Arguments{"--set", "shader.quads_in_flight=8", "--set", "early_z.queue=2",
                      "--set", "engines.count=2",          "--set", "engines.bin_size=8"};
  const Json traced =
      json_of(slow + Arguments{"--rtl", "quad", "--wave", "w.vcd", "--wave-cycles", "200:299"});
  EXPECT_EQ(traced["cycles"], json_of(slow)["cycles"]);
  for (const char* file : {"w.0.vcd", "w.1.vcd"}) {
    const std::string wave = read_bytes(file);
    EXPECT_THAT(wave, HasSubstr(" group_valid_o "));
    for (const char* time : {"\n#2000\n", "\n#2995\n"}) EXPECT_THAT(wave, HasSubstr(time));
    for (const char* time : {"\n#1995\n", "\n#3000\n"}) EXPECT_THAT(wave, Not(HasSubstr(time)));
  }
}

TEST_F(SlowVerify, CoversEveryLineAndToggleThatIsNotWaived) {
  const Json json = json_of({"verify", "--seeds", "3", "--lcov", "c.info", "--require-coverage"});
  for (const char* kind : {"line", "toggle"}) {
    EXPECT_EQ(json["coverage"][kind]["missed"], Json::array());
    EXPECT_GT(json["coverage"][kind]["covered"], 50);
  }
  EXPECT_THAT(read_bytes("c.info"), HasSubstr("SF:rtl/raster_walker.sv\nDA:"));
}

TEST_F(SlowVerify, MissedCoverageFailsOnlyIfItIsRequired) {
  const Arguments narrow = verify + example + Arguments{"--samples", "1", "--coverage"};
  EXPECT_LT(json_of(narrow)["coverage"]["line"]["percent"], 100);
  const Arguments required = narrow + Arguments{"--require-coverage"};
  EXPECT_EQ(json_of(required, 1)["check"], "fail");
  const Json waived =
      json_of(required + Arguments{"--waivers",
                                   dir.write("w.toml", "[[waiver]]\nsignals = '*'\nreason = 'r'")},
              1);
  EXPECT_EQ(waived["coverage"]["toggle"]["percent"], 100);
}

// Only a third row of stamps shows whether the start of the second was kept rightly.
TEST_F(Verify, PassesOnTilesOfFourRowsOfStamps) {
  EXPECT_EQ(json_of({"verify", "--rtl", "edge", "--set", "walker.tiles=32:16"})["check"], "pass");
}

TEST_F(SlowVerify, PassesOnOtherStampsAndWidths) {
  for (const Arguments& settings :
       {Arguments{"--set", "edge.stamp=8x8", "--set", "edge.samples_per_cycle=4", "--set",
                  "walker.tiles=64:16:8", "--set", "walker.latency=3", "--set",
                  "setup.cull_small=false"},
        Arguments{"--set", "edge.stamp=4x2", "--set", "quad.quads_per_cycle=1", "--set",
                  "walker.tiles=4", "--set", "frame.subpixel_bits=4", "--set",
                  "frame.guard_band_bits=9"}}) {
    EXPECT_EQ(json_of(Arguments{"verify"} + settings)["bins"]["missed"], Json::array());
  }
}

TEST_F(SlowVerify, ReplaysARealScene) {
  const std::string scene = extra_scene("modern_hall.glb");
  if (scene.empty()) GTEST_SKIP() << "no extra scenes";
  std::ofstream("one.tri") << "1 1 0.5 3 1 0.5 1 3 0.5\n";
  const Json alone = json_of({"verify", "one.tri"})["stages"];
  const Json replayed = json_of({"verify", scene})["stages"];
  const auto inputs = [&](const char* stage) {
    return replayed[stage]["inputs"].get<int>() - alone[stage]["inputs"].get<int>() + 1;
  };
  const Json drawn = json_of({"run", scene});
  EXPECT_EQ(inputs("setup"), drawn["triangles"]["after_clip"]);
  EXPECT_GE(inputs("edge"), drawn["tiles"]["emitted"]);
}

}  // namespace
}  // namespace rastersim::test
