#include "tests/verify/command_fixture.h"

namespace rastersim::test {
namespace {

using UserUnit = Command;

TEST_F(UserUnit, TheExamplePassesAndShowsAsMoreCycles) {
  const Json verified = json_of(verify + example);
  EXPECT_EQ(verified["stages"]["edge"]["unit"], "serial_wrapper");
  EXPECT_EQ(verified["bins"]["missed"], Json::array());

  const Json ours = json_of(run + Arguments{"--rtl", "edge"});
  const Json theirs = json_of(run + example);
  EXPECT_EQ(theirs["check"], "pass");
  EXPECT_EQ(theirs["rtl"], "edge=serial_wrapper");
  EXPECT_EQ(theirs["samples"], ours["samples"]);
  EXPECT_GT(theirs["cycles"], ours["cycles"].get<int>() + 40);
}

TEST_F(UserUnit, WhatItPrintsStaysOutOfTheJson) {
  set_fault("chatty");
  for (const Arguments& command : {verify, run}) {
    const Finished done = run_rastersim(command + faulty_unit + Arguments{"--json"});
    EXPECT_EQ(Json::parse(done.out)["check"], "pass");
    EXPECT_THAT(done.err, testing::AllOf(HasSubstr("displayed\n"), HasSubstr("written\n")));
  }
}

TEST_F(UserUnit, AFaultInARunIsAFailureWithItsCause) {
  for (const auto& [fault, cause] :
       {std::pair{"inclusive", "stamp_mask_o"}, {"finish", "$finish"}, {"silent", "hang"}}) {
    set_fault(fault);
    const Json json = json_of(run + faulty_unit, 1);
    EXPECT_EQ(json["check"], "fail");
    EXPECT_THAT(json["failure"]["message"].get<std::string>(), HasSubstr(cause));
  }
}

TEST_F(UserUnit, ACompileErrorIsOneLineWithItsPlace) {
  const std::string broken =
      dir.write("my unit.sv", "module a(input clk_i);\n  wire w = ;\nendmodule\n");
  expect_refusal(run_rastersim(verify + Arguments{"--dut", broken, "--top", "a"}), "my unit.sv:2:");
  expect_refusal(run_rastersim(verify + Arguments{"--dut", faulty, "--top", "b"}),
                 "'b' was not found");
  expect_refusal(run_rastersim(run + faulty_unit + Arguments{"-G", "Depth=2"}), "Depth");
}

TEST_F(UserUnit, AnAssertionNamesAFileWithSpacesInFull) {
  set_fault("asserts");
  std::filesystem::create_directory("my rtl");
  dir.write("my rtl/an edge.sv", "`include \"body.svh\"\n");
  std::filesystem::copy_file(faulty, "my rtl/body.svh");
  const Json json =
      json_of(run + Arguments{"--dut", "my rtl/an edge.sv", "--top", "faulty_edge"}, 1);
  EXPECT_THAT(json["failure"]["message"].get<std::string>(),
              testing::ContainsRegex("my rtl/body.svh:[0-9]+: .*FewStamps_A"));
}

// The widths that it is refused for show what was built.
TEST_F(UserUnit, ListsIncludesDefinesAndParametersReachItAndTheCacheSeesAChange) {
  std::filesystem::create_directories("my rtl/my includes");
  dir.write("my rtl/unit.f", "// The top.\nunit.sv\n");
  dir.write("my rtl/unit.sv",
            "`include \"width.svh\"\n"
            "module unit #(parameter StampWidth = 1, Depth = 1, Latency = 7) (\n"
            "  input clk_i, input [`WIDTH-1:0] tile_tag_i, input [`OTHER-1:0] tile_x0_i,\n"
            "  input [Depth-1:0] tile_y0_i, input [StampWidth-1:0] tile_x1_i,\n"
            "  input [Latency-1:0] tile_y1_i, input enable, input stamp_x_o);\nendmodule\n");
  const auto refusal = [&](const std::string& width) {
    dir.write("my rtl/my includes/width.svh", "`define WIDTH " + width + "\n");
    const Finished done =
        run_rastersim(run + Arguments{"-F", "my rtl/unit.f", "--top", "unit", "-I",
                                      "my rtl/my includes", "-DOTHER=5", "-G", "Depth=6"});
    EXPECT_EQ(done.status, 2);
    return done.err;
  };
  const std::string first = refusal("3");
  for (const char* fault : {"tile_tag_i has 3 bits, and must have 16", "tile_x0_i has 5 bits",
                            "tile_y0_i has 6 bits", "tile_x1_i has 4 bits", "tile_y1_i has 7 bits",
                            "no input rst_ni", "input enable", "stamp_x_o must be an output"}) {
    EXPECT_THAT(first, HasSubstr(fault));
  }
  EXPECT_THAT(first, HasSubstr("compiling unit"));
  EXPECT_THAT(refusal("3"), testing::Not(HasSubstr("compiling")));
  EXPECT_THAT(refusal("9"), HasSubstr("tile_tag_i has 9 bits"));
}

}  // namespace
}  // namespace rastersim::test
