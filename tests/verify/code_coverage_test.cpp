#include "tb/verify/coverage/code_coverage.h"

#include <gmock/gmock.h>

namespace rastersim::verify {
namespace {

using testing::ElementsAre;

std::string record(const std::string& page, int line, const std::string& name, int count,
                   const std::string& lines = "") {
  return "C '\1f\2dir/a.sv\1l\2" + std::to_string(line) + "\1n\0023\1page\2" + page + "/a\1o\2" +
         name + "\1S\2" + lines + "\1h\2TOP.a' " + std::to_string(count) + "\n";
}

TEST(CodeCoverage, AToggleIsARiseAndAFallInOneRun) {
  CodeCoverage coverage;
  const std::string old_style = record("v_toggle", 1, "x[0]", 1) + record("v_toggle", 1, "x[1]", 2);
  coverage.add_run(old_style);
  coverage.add_run(old_style);
  coverage.add_run(record("v_toggle", 2, "y:0->1", 1) + record("v_toggle", 2, "y:1->0", 0) +
                   record("v_toggle", 3, "z[2][7]:0->1", 1) +
                   record("v_toggle", 3, "z[2][7]:1->0", 1));
  const CodeScore toggle = coverage.summarize({}).toggle;
  EXPECT_EQ(toggle.covered, 2);
  EXPECT_THAT(toggle.missed, ElementsAre("dir/a.sv:1: x[0]", "dir/a.sv:2: y"));
}

TEST(CodeCoverage, MergesRunsAndWaivesOnlyWhatIsNamedAndMissed) {
  CodeCoverage coverage;
  coverage.add_run(record("v_line", 4, "block", 0, "4-5") + record("v_branch", 7, "else", 0) +
                   record("v_branch", 9, "if", 0, "9"));
  coverage.add_run(record("v_line", 4, "block", 6, "4-5") + record("v_toggle", 1, "m[1][0]", 0) +
                   record("v_toggle", 1, "m[1][1]", 0) + record("v_toggle", 1, "m[0][0]", 4));
  const std::vector<Waiver> waivers{
      {{"b.sv"}, {"*"}}, {{"a.*"}, {"m[*]"}, {0}}, {{"*"}, {}, {}, {4, 7}}};
  const CodeSummary summary = coverage.summarize(waivers);
  EXPECT_THAT(summary.waived_by, ElementsAre(0, 1, 1));
  EXPECT_THAT(summary.line.missed, ElementsAre("dir/a.sv:9: if"));
  EXPECT_THAT(summary.toggle.missed, ElementsAre("dir/a.sv:1: m[1][1]"));
  EXPECT_EQ(coverage.lcov(waivers),
            "SF:dir/a.sv\nDA:1,0\nDA:4,6\nDA:5,6\nDA:9,0\n"
            "BRDA:1,1,0,2\nBRDA:1,1,1,0\nBRDA:4,0,2,6\nBRDA:9,0,3,0\nend_of_record\n");
}

}  // namespace
}  // namespace rastersim::verify
