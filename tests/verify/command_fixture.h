#pragma once

#include "tests/cli/fixture.h"
#include "tests/verify/fixture.h"

namespace rastersim::test {

class Command : public InScratch {
 protected:
  static Json json_of(const Arguments& arguments, int status = 0) {
    const Finished run = run_rastersim(arguments + Arguments{"--json"});
    EXPECT_EQ(run.status, status) << run.err;
    return Json::parse(run.out);
  }

  // Ties on every side of a square, as a scene for either command.
  std::string square = dir.write("square.tri",
                                 "0.5 0.5 0.5  25.5 0.5 0.5  25.5 25.5 0.5\n"
                                 "0.5 0.5 0.5  25.5 25.5 0.5  0.5 25.5 0.5\n");
  Arguments verify{"verify", square};
  Arguments run{"run", square, "--size", "32x32"};
  Arguments faulty_unit{"--dut", faulty, "--top", "faulty_edge"};
  Arguments example{"--dut", source_dir() / "rtl/examples/serial.f", "--top", "serial_wrapper"};
};

}  // namespace rastersim::test
