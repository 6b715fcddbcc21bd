#include <fcntl.h>
#include <poll.h>

#include "tests/cli/fixture.h"

namespace rastersim::test {
namespace {

using Commands = Program;
using testing::ContainsRegex;

Finished run_own_program(const Arguments& arguments) {
  return Child(Arguments{build_dir() / "bin/own_program"} + arguments).wait();
}

TEST_F(Commands, RunPrintsTheTableAndNothingElse) {
  const Finished run = run_rastersim({"run", "--size", "96x54"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, testing::StartsWith("workload          builtin, 96x54\n"));
  for (const char* row :
       {"\ncycles +[0-9,]+ ", "\nquad efficiency +[0-9.]+%", "\nearly-Z kills",
        "\ntriangle latency", "\nedge( +[0-9.]+%){3}", "\nbottleneck +[a-z]+", "\ncheck +pass\n"}) {
    EXPECT_THAT(run.out, ContainsRegex(row));
  }
}

TEST_F(Commands, BadInputGetsOneLineAndStatus2) {
  const std::string cut = dir.write("cut.tri", "0 0 0  1 0 0  0 1 0\n0 0 0  1 0");
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{}, "no command"},
      {{"draw"}, "draw"},
      {{"run", "--fast"}, "--fast"},
      {{"run", square, square}, "square.tri"},
      {{"run", ""}, "empty"},
      {{"run", "--out", ""}, "empty"},
      {{"run", "--dump"}, "--out"},
      {{"run", "missing\n.obj", "--json"}, "missing"},
      {{"run", dir.write("empty.tri", "")}, "empty.tri"},
      {{"run", cut}, "cut.tri:2"},
      {{"run", "--size", "16385x4"}, "16384"},
      {{"run", "--size", "16384x16384", "--set", "frame.samples=2"}, "frame.samples"},
      {{"run", "--set", "engine.count=2"}, "did you mean engines.count"},
      {{"run", "--set", "engines.count=17"}, "from 1 to 16"},
      {{"run", "--set", "engines.count"}, "KEY=VALUE"},
      {{"run", "--rtl", "edge,hiz"}, "not 'hiz'"},
      {{"run", "--rtl", " "}, "--rtl"},
      {{"run", "--rtl", "all", "--set", "walker.traversal=scanline"}, "walker.traversal"},
      {{"config", "--arch", "nothing"}, "nothing"},
      {{"config", "--reference", "usage"}, "usage"},
      {{"probe", square}, "--pixel"},
      {{"probe", square, "--pixel", "3"}, "X,Y"},
      {{"probe", square, "--pixel", "3,"}, "X,Y"},
      {{"probe", square, "--pixel", "1920,0"}, "1919,1079"},
      {{"probe", square, "--pixel", "1,1", "--frame", "1"}, "--frame"}};
  for (const auto& [arguments, cause] : cases) expect_refusal(run_rastersim(arguments), cause);
}

TEST_F(Commands, SetTakesOneValueSoTheWorkloadMayFollowIt) {
  const Json json = statistics({"--set", "frame.samples=2", square, "--size", "8x8"});
  EXPECT_EQ(json["triangles"]["submitted"], 3);
}

TEST_F(Commands, AStandardOutputThatCannotBeWrittenIsAnError) {
  const Arguments full{"sh", "-c", "exec \"$@\" >/dev/full", "sh"};
  for (const Arguments& command :
       {Arguments{"run", "--json"} + small, Arguments{"probe", "--pixel", "3,3"} + small,
        Arguments{"sweep", "--vary", "memory.latency=1,2", "--out", out} + small,
        Arguments{"verify", "--rtl", "quad"} + small, Arguments{"config"}}) {
    SCOPED_TRACE(command[0]);
    expect_refusal(Child(full + rastersim_command(command)).wait(), "standard output");
  }

  // It may log a build first.
  const Arguments core = Arguments{"core", "--arch", "default"} + small;
  EXPECT_EQ(Child(full + rastersim_command(core)).wait().status, 2);
}

TEST_F(Commands, CorePrintsARowForEachConsumer) {
  const Finished run = run_rastersim(Arguments{"core", "--arch", "default"} + small);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, ContainsRegex("\ndefault +square.tri +ideal +3 +12 [^\n]* equal"
                                     "\ndefault +square.tri +stalling +3 +12 [^\n]* equal\n$"));
}

TEST_F(Commands, ALongRunShowsItsProgressOnATerminal) {
  pollfd terminal{posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), POLLIN, 0};
  if (terminal.fd < 0 || unlockpt(terminal.fd) != 0) GTEST_SKIP() << "no pseudo-terminal";
  const Arguments on_terminal{"sh", "-c", R"(exec "$@" 2>"$0")", ptsname(terminal.fd)};
  const std::string scene = dir.write("long.toml", "frames = 100000\n[[draw]]\nsource = 'builtin'");
  const Child child(on_terminal + rastersim_command({"run", scene, "--no-check"}));
  ASSERT_EQ(poll(&terminal, 1, 60'000), 1);
  std::string shown(200, ' ');
  EXPECT_GT(read(terminal.fd, shown.data(), shown.size()), 0);
  EXPECT_THAT(shown, ContainsRegex("simulating: [0-9]+%, about [0-9]+ s left"));
  close(terminal.fd);
}

TEST_F(Commands, ConfigPrintsWhatArchReadsBack) {
  const Finished first = run_rastersim({"config", "--size", "80x60", "--set", "engines.count=5"});
  const std::string file = dir.write("machine.toml", first.out);
  EXPECT_EQ(run_rastersim({"config", "--arch", file}).out, first.out);
  EXPECT_EQ(statistics({square, "--arch", file})["engines"].size(), 5);
}

TEST_F(Commands, TheReferencePagesAreWhatTheProgramPrints) {
  for (const std::string page : {"settings", "statistics"}) {
    EXPECT_EQ(run_rastersim({"config", "--reference", page}).out,
              read_bytes(source_dir() / "docs" / (page + ".md")))
        << "run: rastersim config --reference " << page << " > docs/" << page << ".md";
  }
}

TEST_F(Commands, ProbeExplainsATie) {
  const Finished run = run_rastersim(Arguments{"probe", "--pixel", "3,3"} + small);
  EXPECT_EQ(run.status, 0);
  for (const char* text :
       {"2 triangles touched", "E12 655360, E20 0, E01 983040: covered",
        "tie: E20 is a left edge, which owns", "barycentrics 0.4, 0, 0.6",
        "depth 0.50000003 (0x800000) against 1 (0xffffff): passed; early test in cycle",
        "E01 0: not covered", "tie: E01 is a right edge, which does not own"}) {
    EXPECT_THAT(run.out, HasSubstr(text));
  }
  EXPECT_THAT(run.out, ContainsRegex("clip [0-9]+, setup [0-9]+, walker [0-9]+, hiz [0-9]+, edge "
                                     "[0-9]+, quad [0-9]+, early_z [0-9]+, shader [0-9]+, exit"));
}

TEST_F(Commands, ProbeSaysWhyATriangleLeftNoMark) {
  const auto probe = [&](const std::string& setting) {
    return run_rastersim(Arguments{"probe", "--pixel", "4,1", "--set", setting} + small).out;
  };
  EXPECT_THAT(probe("draw.cull=back"), HasSubstr("a back face"));
  EXPECT_THAT(probe("draw.scissor=0:0:2:2"), HasSubstr("outside draw.scissor"));
  EXPECT_THAT(probe("draw.depth_test=greater"), HasSubstr("Hi-Z rejected the tile"));
  EXPECT_THAT(probe("draw.shader=depth"), HasSubstr("late test"));
  EXPECT_THAT(probe("frame.samples=4"), HasSubstr("sample 3"));
}

TEST_F(Commands, AnAddedPolicyWorksInEveryCommand) {
  const Arguments policy = small + Arguments{"--set", "walker.traversal=pixels"};
  const Finished run = run_own_program(Arguments{"run", "--json"} + policy);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("walking"));
  Json json = Json::parse(run.out);
  EXPECT_EQ(json["walker"]["walks"], 3);
  EXPECT_EQ(json["settings"]["walker"]["skipped_column"], -1);
  EXPECT_EQ(json["stages"]["walker"]["timing_basis"], "formula");
  EXPECT_THAT(run_own_program({"config"}).out, HasSubstr("skipped_column = -1"));
  EXPECT_THAT(run_own_program({"config", "--reference", "statistics"}).out,
              HasSubstr("`walker.walks` | Regions walked."));
  const Finished probe = run_own_program(Arguments{"probe", "--pixel", "3,1"} + policy);
  EXPECT_EQ(probe.status, 0);
  EXPECT_THAT(probe.out, testing::StartsWith("pixel (3, 1)"));
}

TEST_F(Commands, AMismatchIsLocatedAndExitsWith1) {
  const Arguments faulty =
      small + Arguments{"--set", "walker.traversal=pixels", "--set", "walker.skipped_column=3"};
  const Finished run = run_own_program(Arguments{"run", "--json", "--out", out} + faulty);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("is wrong at pixel (3, 0), sample 0: stage walker"));
  Json json = Json::parse(read_bytes(out / "stats.json"));
  EXPECT_EQ(json, Json::parse(run.out));
  EXPECT_EQ(json["check"], "fail");
  EXPECT_EQ(json["failure"]["triangle"], 0);
  EXPECT_EQ(json["failure"]["pixel"], Json({3, 0}));

  const Finished probe = run_own_program(Arguments{"probe", "--pixel", "3,0"} + faulty);
  EXPECT_EQ(probe.status, 1);
  EXPECT_THAT(probe.out, HasSubstr("MISMATCH"));
}

}  // namespace
}  // namespace rastersim::test
