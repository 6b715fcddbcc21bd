#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SweepWithRtl : public SweepTest {
 protected:
  const Arguments base = small + Arguments{"gen:random"};
};
class SlowSweepWithRtl : public SweepWithRtl {};

TEST_F(SweepWithRtl, GivesTheModelsCyclesAndIsStoredApart) {
  const Arguments engines = base + Arguments{"--vary", "frame.samples=1,4"};
  EXPECT_EQ(reused_by(engines), 0);
  const Column modelled = column("cycles");
  EXPECT_EQ(reused_by(engines + Arguments{"--rtl", "all"}), 0);
  EXPECT_EQ(column("cycles"), modelled);
  EXPECT_EQ(reused_by(engines + Arguments{"--rtl", "quad,edge,walker,setup"}), 2);
}

TEST_F(SweepWithRtl, ASettingThatTheRtlLacksIsAnImpossiblePoint) {
  expect_refusal(sweep(base + Arguments{"--rtl", "shader"}), "--rtl takes");
  EXPECT_EQ(
      sweep(base + Arguments{"--rtl", "walker", "--vary", "walker.traversal=hierarchical,bbox"})
          .status,
      0);
  EXPECT_THAT(column("status"), ElementsAre("ok", "impossible"));
  EXPECT_THAT(column("reason")[1], HasSubstr("walker.traversal"));
}

TEST_F(SweepWithRtl, ABuildThatTheHostFailsLeavesThePointUnfinished) {
  const Arguments no_cache{"env", "RASTERSIM_CACHE=" + scratch.write("file", "").string()};
  const Arguments stamps = base + Arguments{"--rtl", "edge", "--vary", "edge.stamp=4x4,2x2"};
  EXPECT_EQ(Child(no_cache + command(stamps)).wait().status, 1);
  EXPECT_THAT(column("status"), ElementsAre("ok", "unfinished"));
  EXPECT_EQ(files_in("points").size(), 1);
}

TEST_F(SlowSweepWithRtl, ShardsBuildTheSameVariantAtOnce) {
  const Arguments new_cache{"env", "RASTERSIM_CACHE=" + (scratch.path() / "cache").string()};
  const Arguments arguments = base + Arguments{"--rtl",        "quad",   "--set",
                                               "quad.queue=3", "--vary", "memory.latency=1,2,3,4"};
  Child first(new_cache + command(arguments + Arguments{"--shard", "0/2"}));
  const Finished second =
      Child(new_cache + command(arguments + Arguments{"--shard", "1/2"})).wait();
  const std::string log = first.wait().err + second.err;
  EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
  EXPECT_THAT(log, HasSubstr("compiling"));
  EXPECT_EQ(reused_by(arguments), 4);
}

TEST_F(SlowSweepWithRtl, AChangeToAFileThatAUsersUnitIncludesMakesItsPointsStale) {
  std::string text = read_bytes(source_dir() / "rtl/raster_quad_emitter.sv");
  text.replace(text.find("module raster_quad_emitter"), 26, "module mine");
  text.insert(text.rfind("endmodule"), "`include \"extra.svh\"\n");
  scratch.write("extra.svh", "initial $display(\"hello\");\n");
  const Arguments arguments = base + Arguments{"--vary",      "memory.latency=1,2",
                                               "--top",       "mine",
                                               "--dut-stage", "quad",
                                               "--dut",       scratch.write("mine.sv", text)};
  const Finished first = sweep(arguments);
  EXPECT_THAT(first.out, HasSubstr("2 ok; 0 reused")) << first.err;
  EXPECT_THAT(first.out, testing::Not(HasSubstr("hello")));
  EXPECT_THAT(first.err, HasSubstr("hello"));
  EXPECT_EQ(reused_by(arguments), 2);

  scratch.write("extra.svh", "always @(posedge clk_i) if (rst_ni && busy_o) $finish;\n");
  EXPECT_EQ(sweep(arguments).status, 1);
  EXPECT_THAT(column("status"), ElementsAre("failed", "failed"));
  EXPECT_THAT(column("reason")[0], HasSubstr("$finish"));

  scratch.write("extra.svh", "this is not Verilog\n");
  expect_refusal(sweep(arguments), "extra.svh");
}

}  // namespace
}  // namespace rastersim::test
