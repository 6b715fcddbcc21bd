#include "sim/sweep/design_space.h"
#include "sim/workloads/workload.h"
#include "tests/support/refusal.h"
#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class StudyFile : public SweepTest {
 protected:
  std::string write_study() const {
    scratch.write("study/one.tri", "0 0 0.5 30 0 0.5 0 30 0.5\n");
    scratch.write("study/slow.toml", "setup.interval = 500\n");
    return scratch.write("study/study.toml", R"(version = 1
workloads = ["one.tri", "gen:layers"]
arch = "slow.toml"
size = "32x32"
check = false
[set]
gen.layers = 3
[vary]
walker.tiles = [[32, 8], "16:4"]
"engines.count" = [1, 2]
[baseline]
engines.count = 1
)");
  }
};

TEST_F(StudyFile, HoldsWhatTheCommandLineDoes) {
  const std::string study = write_study();
  ASSERT_EQ(reused_by({study}), 0);
  const std::vector<CsvRow> from_file = rows();
  EXPECT_THAT(numbers("cycles"), Each(testing::Gt(500)));
  EXPECT_THAT(column("check"), Each("skipped"));

  const std::filesystem::path folder = scratch.path() / "study";
  EXPECT_EQ(
      reused_by({folder / "one.tri", "gen:layers", "--arch", folder / "slow.toml", "--size",
                 "32x32", "--no-check", "--set", "gen.layers=3", "--vary", "walker.tiles=32:8,16:4",
                 "--vary", "engines.count=1,2", "--baseline", "engines.count=1"}),
      8);
  EXPECT_EQ(rows(), from_file);
}

TEST_F(StudyFile, TheCommandLineWins) {
  ASSERT_EQ(sweep({write_study(), "gen:layers", "--set", "engines.count=3", "--vary",
                   "walker.tiles=8", "--vary", "gen.layers=1,2"})
                .status,
            0);
  EXPECT_THAT(column("walker.tiles"), ElementsAre("8", "8"));
  EXPECT_THAT(numbers("triangles.submitted"), ElementsAre(2, 4));
  EXPECT_FALSE(rows()[0].contains("engines.count"));
  EXPECT_TRUE(rows()[0].contains("stages.distribute.busy"));
}

TEST_F(StudyFile, AFaultIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"version = 2", "bad.toml:2: the file is version 2"},
      {"workload = 1", "bad.toml:2: a study has"},
      {"vary.engines.count = 2", "bad.toml:2: engines.count must be a list"},
      {"vary.engines.count = []", "bad.toml:2: engines.count must be a list"},
      {"vary.engines.cont = [1]", "bad.toml:2: unknown setting"},
      {"set.engines.count = 0", "bad.toml:2: engines.count must be"},
      {"baseline = 'engines.count=1'", "bad.toml:2: baseline must be a table"},
      {"check = 'no'", "bad.toml:2: check must be"}};
  for (const auto& [line, cause] : cases) {
    const auto file = scratch.write("bad.toml", "workloads = ['builtin']\n" + line);
    EXPECT_THAT(refusal([&] { DesignSpace{*read_study(file)}; }), HasSubstr(cause));
  }
}

TEST(VariedKeys, AreReadAsPeopleTypeThem) {
  const auto values = [](const std::string& text) {
    return DesignSpace({.workloads = {"builtin"}, .varied = {parse_varied_key(text)}})
        .axes()[0]
        .values;
  };
  EXPECT_THAT(values(" engines.count = 1, +2 ,4.0"), ElementsAre("1", "2", "4"));
  EXPECT_THAT(values("engines.count=[1, 2]"), ElementsAre("1", "2"));
  EXPECT_THAT(values(R"(edge.stamp=["2x2", "4x4"])"), ElementsAre("2x2", "4x4"));
  EXPECT_THAT(values("walker.tiles=[32,8],[16,4]"), ElementsAre("32:8", "16:4"));
  EXPECT_THAT(values("walker.tiles=[[32, 8], [16]]"), ElementsAre("32:8", "16"));
  EXPECT_THAT(refusal([&] { values("walker.tiles=[32,8"); }), HasSubstr("without a ]"));
}

TEST(ShippedStudies, NeedNoFileAndHaveNoImpossiblePoint) {
  int studies = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_dir() / "sim/studies")) {
    const DesignSpace space(*read_study(file));
    for (const std::string& name : space.workloads()) EXPECT_TRUE(Workload(name).files().empty());
    for (int point = 0; point < space.size(); ++point) {
      EXPECT_EQ(refusal([&] { space.settings(point); }), "accepted") << space.label(point);
    }
    ++studies;
  }
  EXPECT_EQ(studies, 4);
}

}  // namespace
}  // namespace rastersim::test
