#include <gmock/gmock.h>

#include <fstream>

#include "sim/report/sweep_report.h"
#include "tests/report/browser.h"
#include "tests/support/program.h"

namespace rastersim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class SweepPage : public testing::Test {
 protected:
  // Engines halve the first workload's cycles and quarter the second's, Hi-Z only costs, and four
  // engines with Hi-Z cannot be built.
  SweepPage() {
    sweep.keys = {{"engines.count", {"1", "2", "4"}, "1"},
                  {"hiz.enabled", {"false", "true"}},
                  {"walker.traversal", {"bbox", kHostileName}}};
    sweep.notes = {kHostileName};
    for (const std::string& workload : {std::string("plain"), kHostileName}) {
      for (const Count engines : {1, 2, 4}) {
        for (const bool hiz : {false, true}) {
          add_point(workload, engines, hiz, "bbox");
          add_point(workload, engines, hiz, kHostileName);
        }
      }
    }
  }

  void add_point(const std::string& workload, Count engines, bool hiz, const std::string& walk) {
    SweepReport::Point& point = sweep.points.emplace_back(
        workload, std::vector<std::string>{std::to_string(engines), hiz ? "true" : "false", walk});
    if (engines == 4 && hiz) {
      point.failure = "no room " + kHostileName;
      return;
    }
    const Count speedup = workload == "plain" ? engines : engines * engines;
    point.statistics = {{"check", "pass", ""},
                        {"bottleneck", engines == 4 ? "setup" : "edge", ""},
                        {"cycles", 1600 / speedup + (walk == "bbox" ? 0 : 7), ""},
                        {"speedup", static_cast<double>(speedup), ""},
                        {"sram_bits", 1000 * engines + (hiz ? 500 : 0), ""},
                        {"cost.gates", 100 * engines - (hiz ? 0 : 1), ""}};
  }

  std::filesystem::path write() const {
    const std::filesystem::path path = dir.path() / "a #report?.html";
    std::ofstream file(path);
    write_sweep_report(file, sweep);
    return path;
  }

  Page open(const std::string& options = {}) const {
    std::filesystem::rename(write(), dir.path() / "report.html");
    return Page(dir.path() / "report.html", options);
  }

  Finished save_chart(Arguments arguments) const {
    arguments.insert(arguments.begin(), {source_dir() / "scripts/save-chart", write()});
    return Child(arguments).wait();
  }

  ScratchDir dir;
  SweepReport sweep;
};

TEST_F(SweepPage, DrawsEveryChart) {
  const Page page = open();
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.charts,
              ElementsAre("curves", "grid", "bottlenecks", "pareto-sram", "pareto-gates"));
  EXPECT_THAT(page.main, HasSubstr("There is no result for 4 of 24 points."));
  EXPECT_EQ(occurrences(page.main, ">no room &lt;/script&gt;"), 4);
  EXPECT_EQ(occurrences(page.chart("curves"), "<circle"), 3 * 5);
  EXPECT_THAT(page.chart("grid"), HasSubstr("geometric mean, engines.count = 4, hiz.enabled = "
                                            "false, walker.traversal = bbox\nspeedup = 8<"));
  EXPECT_EQ(occurrences(page.chart("bottlenecks"), "bottleneck: setup"), 2);
  EXPECT_EQ(occurrences(page.chart("bottlenecks"), ">no result<"), 2);

  const std::string front = page.chart("pareto-sram");
  EXPECT_EQ(occurrences(front, "<circle"), 10);
  for (const char* engines : {"1", "2", "4"}) {
    EXPECT_THAT(front, HasSubstr(std::string("class=\"front\"><title>engines.count = ") + engines +
                                 ", hiz.enabled = false, walker.traversal = bbox\n"));
  }
  EXPECT_EQ(occurrences(front, "class=\"front\""), 3);
}

TEST_F(SweepPage, OfARealSweepOfOneKeyIsClean) {
  const std::filesystem::path out = dir.path() / "out";
  const Finished finished =
      run_rastersim({"sweep", "gen:layers", "gen:grid", "--size", "64x64", "--vary",
                     "engines.count=1,2,4", "--baseline", "engines.count=1", "--out", out});
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Page page(out / "report.html");
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, HasSubstr("6 of 6 points match the golden model."));
  EXPECT_EQ(occurrences(page.chart("curves"), "<circle"), 3 * 3);
  EXPECT_THAT(page.chart("curves"), HasSubstr("Relative to engines.count = 1"));
  EXPECT_EQ(occurrences(page.chart("pareto-sram"), "<circle"), 3);
}

TEST_F(SweepPage, OpensWithAFailedCheck) {
  sweep.points[0].failure = "pixel 3, 4 differs";
  sweep.points[0].statistics = {{"check", "fail", ""}};
  const Page page = open("metric=cycles&x=walker.traversal&scale=log");
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_THAT(page.main, StartsWith(R"(<div class="verdict fail"><b>The check failed at 1 of 24)"));
  EXPECT_LT(page.main.find("pixel 3, 4 differs"), page.main.find("<figure"));
  EXPECT_THAT(page.chart("curves"), HasSubstr("Cycles against walker.traversal"));
}

TEST_F(SweepPage, WithNoResultGivesTheReasons) {
  for (SweepReport::Point& point : sweep.points) point = {point.workload, point.values, "broken"};
  const Page page = open();
  EXPECT_THAT(page.console, IsEmpty());
  EXPECT_EQ(occurrences(page.main, ">broken<"), 24);
}

TEST_F(SweepPage, SavesAChartByScript) {
  const std::string file = dir.path() / "chart.svg";
  const Finished saved = save_chart({"curves", file, "metric=cycles", "series=walker.traversal"});
  ASSERT_EQ(saved.status, 0) << saved.err;
  const std::string svg = read_bytes(file);
  EXPECT_THAT(svg, StartsWith(R"(<svg xmlns="http://www.w3.org/2000/svg")"));
  EXPECT_THAT(svg, HasSubstr(">Cycles against engines.count<"));
  EXPECT_EQ(svg.find('\x01'), svg.npos);
  EXPECT_EQ(svg.find("<img"), svg.npos);

  EXPECT_THAT(save_chart({"curves", file, "metric=cycle"}).err,
              HasSubstr("cannot show metric=cycle"));
  EXPECT_EQ(read_bytes(file), svg);
}

}  // namespace
}  // namespace rastersim::test
