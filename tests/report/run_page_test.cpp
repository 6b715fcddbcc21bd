#include <gmock/gmock.h>

#include <fstream>

#include "model/pipeline/edge_unit.h"
#include "sim/report/run_report.h"
#include "sim/run/simulate.h"
#include "tests/report/browser.h"
#include "tests/support/isolated.h"
#include "tests/support/program.h"
#include "tests/support/tampered_stage.h"

namespace rastersim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class RunPage : public testing::Test {
 protected:
  void run(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"run", "--out", report.parent_path()});
    const Finished finished = run_rastersim(arguments);
    ASSERT_EQ(finished.status, 0) << finished.err;
  }

  void run_with_faulty_edge(const Tamper<Stamp>& fault) const {
    isolated([&] {
      Settings settings = resolve_settings({.size = "16x16"});
      StageOverrides overrides;
      overrides.edge = tampered(make_edge_unit, fault);
      RunReport watcher(settings);
      const RunResult result = simulate(Workload(triangle), settings,
                                        {.overrides = &overrides, .observers = {&watcher}});
      std::ofstream file(report);
      watcher.write(file, result, {16, 16, 1, std::vector<std::uint8_t>(256)});
    });
  }

  ScratchDir dir;
  std::filesystem::path report = dir.path() / "report.html";
  std::string triangle = dir.write("one.tri", "0 0 0.5  8 0 0.5  0 8 0.5\n");
};

TEST_F(RunPage, DrawsEveryChartInOrder) {
  run({"--size", "320x180", "--set", "engines.count=3", "--set", "draw.cycles_per_quad=200"});
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, StartsWith(R"(<div class="verdict pass">)"));
  EXPECT_THAT(page.main, HasSubstr("The bottleneck is the shader, busy in"));
  EXPECT_THAT(page.charts,
              ElementsAre("picture", "cycles-map", "overdraw-map", "helpers-map", "hiz-map",
                          "engine-load", "stalls", "funnel", "throughput", "occupancy",
                          "triangle-latency", "quad-latency", "triangle-size", "draws"));
  for (const std::string& name : page.charts) {
    const std::string chart = page.chart(name);
    EXPECT_TRUE(occurrences(chart, "<rect") > 4 || occurrences(chart, "<image") > 0) << name;
    EXPECT_THAT(chart, HasSubstr("Save SVG"));
  }
  EXPECT_EQ(occurrences(page.chart("engine-load"), "<image"), 3);
  EXPECT_THAT(page.main, HasSubstr("<span>engines.count</span><span>3</span>"));
}

TEST_F(RunPage, MarksTheQueuesThatRtlHides) {
  run({triangle, "--size", "16x16", "--rtl", "walker,edge"});
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_EQ(occurrences(page.chart("occupancy"), "Not shown: RTL"), 2);
  EXPECT_EQ(occurrences(page.chart("occupancy"), ">mean "), 6);
}

TEST_F(RunPage, ShowsSeveralFramesAndKeepsNamesAsText) {
  const std::string scene = dir.write("<img src=x>\xFF.toml", R"(
      frames = 3
      [[pass]]
      [[pass.draw]]
      source = "one.tri"
      name = "</script><!--<img src=x onerror=console.error(1)>")");
  run({scene, "--size", "16x16", "--no-check"});
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, StartsWith(R"(<div class="verdict skipped">)"));
  EXPECT_THAT(page.main, HasSubstr("&lt;img src=x&gt;\uFFFD.toml</h1>"));
  EXPECT_THAT(page.chart("draws"), HasSubstr("&lt;/script&gt;&lt;!--&lt;img src=x onerror"));
  EXPECT_EQ(occurrences(page.chart("frames"), "<title>frame "), 3);
}

TEST_F(RunPage, OpensWithAMismatch) {
  run_with_faulty_edge([](Stamp& stamp) {
    if (stamp.x == 4 && stamp.y == 0) stamp.coverage[0] &= ~LaneMask{1};
    return true;
  });
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, StartsWith(R"(<div class="verdict fail"><b>The check failed.)"));
  EXPECT_THAT(page.chart("picture"), HasSubstr("in pixel 4, 0"));
}

TEST_F(RunPage, OpensWithAFailureThatLeftNoFrame) {
  run_with_faulty_edge([](Stamp&) -> bool { throw CheckFailure("assertion " + kHostileName); });
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, StartsWith(R"(<div class="verdict fail">)"));
  EXPECT_THAT(page.main, HasSubstr("<pre>assertion &lt;/script&gt;"));
  EXPECT_THAT(page.charts, IsEmpty());
}

TEST_F(RunPage, OfAFrameWithNothingInViewIsClean) {
  run({dir.write("away.tri", "-9 -9 0  -5 -9 0  -9 -5 0\n"), "--size", "1x1"});
  const Page page(report);
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.chart("quad-latency"), HasSubstr("There were no such quads."));
}

// The other tests lean on this to see requests.
TEST_F(RunPage, WouldLogARequest) {
  run({triangle, "--size", "16x16"});
  dir.write("other.js", "");
  std::ofstream(report, std::ios::app) << R"(<script src="other.js"></script>)";
  EXPECT_THAT(Page(report).console, ElementsAre(HasSubstr("Content Security Policy")));
}

TEST_F(RunPage, DoesNotGrowWithFramesOrDraws) {
  std::string scene = "frames = 210\n[[pass]]\n";
  for (int draw = 0; draw < 40; ++draw) scene += "[[pass.draw]]\nsource = 'one.tri'\n";
  run({dir.write("long.toml", scene), "--size", "16x16", "--no-check"});
  const std::string page = read_bytes(report);
  EXPECT_EQ(occurrences(page, R"("quads":)"), 12);
  EXPECT_EQ(occurrences(page, R"({"bottleneck":)"), 105 + 1);
}

}  // namespace
}  // namespace rastersim::test
