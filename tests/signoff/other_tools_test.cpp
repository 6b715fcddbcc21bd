// The RTL and the golden model as someone with a bench of their own uses them.

#include <gmock/gmock.h>

#include <sstream>

#include "tb/unit/source.h"
#include "tests/support/program.h"

namespace rastersim::test {
namespace {

using testing::HasSubstr;

Finished export_vectors(Arguments arguments) {
  arguments.insert(arguments.begin(), build_dir() / "bin/rastersim_vectors");
  return Child(arguments).wait();
}

TEST(FuseSocCore, ListsTheFilesOfTheFileListInOrder) {
  std::string files = "files:\n";
  for (const SourceFile& file : rtl_files()) files += "      - rtl/" + file.name + "\n";
  EXPECT_THAT(read_bytes(source_dir() / "rastersim.core"), HasSubstr(files + "\n"));
}

TEST(Vectors, RefusesBadArgumentsByName) {
  const ScratchDir folder;
  expect_refusal(export_vectors({"edge"}), "usage");
  expect_refusal(export_vectors({"hiz", folder.path()}), "setup, walker, edge or quad");
  expect_refusal(export_vectors({"edge", folder.path(), "edge.latency=2"}), "edge.latency");
  expect_refusal(export_vectors({"quad", folder.write("file", ""), "inputs=1"}), "file");
}

#ifndef RASTERSIM_SANITIZED

struct Replay {
  const char* block;
  const char* inputs;
  const char* fault;
};
std::ostream& operator<<(std::ostream& out, const Replay& replay) { return out << replay.block; }

class FourStateReplay : public testing::TestWithParam<Replay> {};

TEST_P(FourStateReplay, PassesOnTheNetlistAndFailsOnAFault) {
  const auto [block, inputs, fault] = GetParam();
  const ScratchDir folder;
  ASSERT_EQ(export_vectors({block, folder.path(), std::string("inputs=") + inputs}).status, 0);
  const std::string script = source_dir() / "scripts/replay";

  const Finished good = Child({script, folder.path()}).wait();
  EXPECT_EQ(good.status, 0) << good.err;
  EXPECT_THAT(good.out, HasSubstr(std::string("PASS: ") + inputs + " inputs"));

  const Finished bad = Child({script, folder.path(), fault}).wait();
  EXPECT_EQ(bad.status, 1) << bad.err;
  EXPECT_THAT(bad.out, HasSubstr("should be"));
}

const auto block_name = [](const auto& test) { return test.param.block; };

INSTANTIATE_TEST_SUITE_P(Icarus, FourStateReplay,
                         testing::Values(Replay{"edge", "500", "inclusive_edges"}), block_name);
INSTANTIATE_TEST_SUITE_P(SlowIcarus, FourStateReplay,
                         testing::Values(Replay{"setup", "1000", "one_winding_only"},
                                         Replay{"walker", "200", "walker_ignores_box"},
                                         Replay{"quad", "1000", "quad_loses_under_stall"}),
                         block_name);

TEST(DpiBench, PassesUnderVerilatorAndNoticesALostSample) {
  const ScratchDir folder;
  const Finished built =
      Child({source_dir() / "scripts/dpi-bench", build_dir(), folder.path()}).wait();
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  EXPECT_THAT(built.out, HasSubstr("PASS: 200 triangles"));

  const Finished losing = Child({folder.path() / "Vdpi_bench", "+lose"}).wait();
  EXPECT_NE(losing.status, 0);
  EXPECT_THAT(losing.out + losing.err, HasSubstr("is covered, but was not reported"));
}

#endif

}  // namespace
}  // namespace rastersim::test
