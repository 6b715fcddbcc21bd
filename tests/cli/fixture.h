#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/program.h"

namespace rastersim::test {

using Json = nlohmann::json;
using testing::HasSubstr;

inline Arguments operator+(Arguments arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

// A scratch folder with a small workload in it.
class Program : public testing::Test {
 protected:
  static Json statistics(const Arguments& arguments) {
    const Finished run = run_rastersim(Arguments{"run", "--json"} + arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return Json::parse(run.out);
  }

  // Hidden ones too, but for the list that a finished run keeps.
  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(out)) {
      names.insert(entry.path().filename());
    }
    names.erase(".rastersim-files");
    return names;
  }

  ScratchDir dir;
  std::filesystem::path out = dir.path() / "out";

  // A square of 25 pixels, cut along its diagonal, and a nearer triangle over three of them.
  std::string square = dir.write("square.tri",
                                 "0.5 0.5 0.5  5.5 0.5 0.5  5.5 5.5 0.5\n"
                                 "0.5 0.5 0.5  5.5 5.5 0.5  0.5 5.5 0.5\n"
                                 "0 0 0.25  2.5 0 0.25  0 2.5 0.25\n");
  Arguments small{square, "--size", "12x8"};
};

}  // namespace rastersim::test
