#include <cmath>

#include "sim/stats/catalog.h"
#include "sim/sweep/csv.h"
#include "tests/support/isolated.h"
#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class SweepCommand : public SweepTest {};

TEST_F(SweepCommand, RunsEveryCombinationInOrder) {
  const Finished run =
      sweep(small + Arguments{"gen:random", "gen:grid", "--vary", "engines.count=1,2", "--vary",
                              "hiz.enabled=true,false"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, HasSubstr("8 points: 8 ok; 0 reused"));
  EXPECT_THAT(column("workload"),
              ElementsAre("gen:random", "gen:random", "gen:random", "gen:random", "gen:grid",
                          "gen:grid", "gen:grid", "gen:grid"));
  EXPECT_THAT(column("engines.count"), ElementsAre("1", "1", "2", "2", "1", "1", "2", "2"));
  EXPECT_EQ(column("hiz.enabled")[1], "false");
  EXPECT_THAT(column("check"), Each("pass"));
  EXPECT_THAT(read_bytes(out / "report.html"), HasSubstr("engines.count"));
  EXPECT_TRUE(files_in("partial").empty());
}

TEST_F(SweepCommand, EachRowIsWhatARunOfItsSettingsGives) {
  const Arguments keys{"--vary", "frame.samples=1,4",
                       "--vary", "workload.seed=1,2",
                       "--vary", "pipeline.mode=immediate,tiled"};
  ASSERT_EQ(sweep(small + keys + Arguments{"gen:random"}).status, 0);
  for (const CsvRow& row : rows()) {
    isolated([&] {
      SettingsRequest request{.size = small[1], .sets = {small[3]}};
      for (const std::string key : {"frame.samples", "workload.seed", "pipeline.mode"}) {
        request.sets.push_back(key + '=' + row.at(key));
      }
      const RunResult run = simulate(Workload("gen:random"), resolve_settings(request));
      for (const Statistic& statistic : run_statistics(run)) {
        if (statistic.path == "host.simulate_seconds") continue;
        EXPECT_EQ(row.at(statistic.path), statistic_text(statistic.value)) << statistic.path;
      }
    });
  }
  EXPECT_EQ(rows().front().at("stages.tiler.busy"), "");
}

TEST_F(SweepCommand, NoStatisticHasTheNameOfAnotherColumn) {
  ASSERT_EQ(sweep(small + Arguments{"gen:random", "--set", "pipeline.mode=tiled"}).status, 0);
  const CsvRow row = rows().at(0);
  for (const auto& [key, value] : Settings().values()) EXPECT_FALSE(row.contains(key)) << key;
}

TEST_F(SweepCommand, ImpossiblePointsAreRowsThatSayWhy) {
  const Finished run =
      sweep(small + Arguments{"gen:random", "--set", "edge.stamp=8x8", "--vary",
                              "walker.tiles=32:8,16:4", "--vary", "engines.count=1,99"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("engines.count=99: impossible"));
  EXPECT_THAT(column("status"), ElementsAre("ok", "impossible", "impossible", "impossible"));
  EXPECT_THAT(column("reason")[1], HasSubstr("from 1 to 16"));
  EXPECT_THAT(column("reason")[2], HasSubstr("edge.stamp = 8x8 conflicts with walker.tiles"));
  EXPECT_EQ(column("cycles")[2], "");
}

TEST_F(SweepCommand, AFrameOverTheLimitIsAnImpossiblePoint) {
  EXPECT_EQ(sweep({"gen:grid", "--set", "gen.cell=1", "--vary", "size=8x8,16384x16384"}).status, 0);
  EXPECT_THAT(column("reason"), ElementsAre("", HasSubstr("100 million triangles")));
}

TEST_F(SweepCommand, SpeedupsAreOverTheBaselineWithTheOtherKeysAlike) {
  const Finished run = sweep(
      small + Arguments{"gen:random", "gen:layers", "--vary", "engines.count=1,4,17", "--vary",
                        "memory.latency=10,300", "--baseline", "engines.count=4.0"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::vector<CsvRow> all = rows();
  const auto number = [&](int row, const char* name) { return std::stod(all[row].at(name)); };
  for (const int row : {0, 1, 2, 3, 6, 7, 8, 9}) {
    const int baseline = row / 6 * 6 + 2 + row % 2;
    EXPECT_DOUBLE_EQ(number(row, "speedup"), number(baseline, "cycles") / number(row, "cycles"));
    EXPECT_DOUBLE_EQ(number(row, "speedup_geomean"),
                     std::sqrt(number(row % 6, "speedup") * number(row % 6 + 6, "speedup")));
  }
  EXPECT_LT(number(0, "speedup"), 0.9);
  EXPECT_EQ(all[2].at("speedup_geomean"), "1");
  EXPECT_EQ(all[4].at("speedup"), "");
  EXPECT_THAT(run.out, HasSubstr("geometric mean"));
}

TEST_F(SweepCommand, AFasterClockIsASpeedup) {
  sweep(small + Arguments{"gen:random", "--vary", "pipeline.clock_mhz=500,1500", "--baseline",
                          "pipeline.clock_mhz=500"});
  EXPECT_DOUBLE_EQ(numbers("speedup").at(1), 3);
}

TEST_F(SweepCommand, PresetsAndSizesCanBeVaried) {
  ASSERT_EQ(sweep({"gen:layers", "--set", "gen.layers=1", "--vary", "arch=embedded,desktop4",
                   "--vary", "size=32x16,64x64"})
                .status,
            0);
  EXPECT_THAT(numbers("samples.passed"), ElementsAre(512, 4096, 512, 4096));
  EXPECT_GT(numbers("cycles")[1], 2 * numbers("cycles")[3]);
}

TEST_F(SweepCommand, NamesStayText) {
  const std::string name = "=SUM(1,\"2\").tri";
  scratch.write(name, "0 0 0.5 8 0 0.5 0 8 0.5\n");
  const Arguments inside{"env", "--chdir", scratch.path()};
  ASSERT_EQ(Child(inside + command(small + Arguments{name})).wait().status, 0);
  EXPECT_THAT(column("workload"), ElementsAre("'" + name));

  EXPECT_EQ(csv_cell("-0.5"), "-0.5");
  EXPECT_EQ(csv_cell("-1+1"), "'-1+1");
  EXPECT_EQ(csv_cell("+a"), "'+a");
  EXPECT_EQ(csv_cell(" @a"), "' @a");
  EXPECT_EQ(csv_cell("\t=a"), "\"'\t=a\"");
  EXPECT_EQ(csv_cell("a;=b"), "\"a;=b\"");
  EXPECT_EQ(csv_cell("a\n=b"), "\"a\n=b\"");
}

TEST_F(SweepCommand, BadUsageIsRefusedBeforeAnythingIsMade) {
  std::string thousand = "1";
  for (int i = 2; i <= 1000; ++i) thousand += ',' + std::to_string(i);
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--vary", "engine.count=1,2"}, "did you mean engines.count"},
      {{"--vary", "engines.count"}, "KEY=A,B"},
      {{"--vary", "engines.count=1,,2"}, "empty value"},
      {{"--vary", "engines.count=2,2.0"}, "'2' twice"},
      {{"--vary", "engines.count=1", "--vary", "engines.count=2"}, "varied twice"},
      {{"--vary", "size=8x8", "--vary", "frame.width=8"}, "frame.width is varied twice"},
      {{"--vary", "engines.count=0,17"}, "no point is possible: engines.count must be"},
      {{"--vary", "arch=default,huge"}, "'huge'"},
      {{"--baseline", "engines.count=1"}, "is not varied"},
      {{"--vary", "engines.count=1,2", "--baseline", "engines.count=4"}, "one of 1, 2"},
      {{"--shard", "2/2"}, "--shard"},
      {{"--shard", "0/2x"}, "--shard"},
      {{"--jobs", "0"}, "--jobs"},
      {{"gen:random"}, "given twice"},
      {{"missing.obj"}, "missing.obj"},
      {{"missing.obj", "--vary", "memory.latency=" + thousand, "--vary", "hiz.queue=" + thousand},
       "2000000 points, more than the limit of 50000"}};
  for (const auto& [arguments, cause] : cases) {
    expect_refusal(sweep(Arguments{"gen:random"} + arguments), cause);
    EXPECT_FALSE(exists(out)) << cause;
  }
}

TEST_F(SweepCommand, KeepsResultsThatAreNotASweeps) {
  scratch.write("out/results.csv", "mine");
  expect_refusal(sweep(small + Arguments{"gen:random"}), "no sweep wrote");
  EXPECT_EQ(read_bytes(out / "results.csv"), "mine");
}

TEST_F(SweepCommand, RefusesTheFolderOfANewerVersion) {
  scratch.write("out/sweep.json", R"({"version": 2})");
  expect_refusal(sweep(small + Arguments{"gen:random"}), "version 2");
}

}  // namespace
}  // namespace rastersim::test
