#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/support/program.h"

namespace rastersim::test {

using CsvRow = std::map<std::string, std::string>;
using Column = std::vector<std::string>;

// By RFC 4180. Throws if a row is not as long as the header, or the header repeats a name.
std::vector<CsvRow> parse_csv(std::string_view text);

Arguments operator+(Arguments first, const Arguments& more);

// Sweeps with the built program, into a scratch folder.
class SweepTest : public testing::Test {
 protected:
  Arguments command(const Arguments& arguments) const;
  Finished sweep(const Arguments& arguments) const { return Child(command(arguments)).wait(); }

  // Expects success, and returns how many points were reused.
  int reused_by(const Arguments& arguments) const;

  std::vector<CsvRow> rows() const { return parse_csv(read_bytes(out / "results.csv")); }
  std::vector<CsvRow> rows_without_host() const;
  Column column(const std::string& name) const;
  std::vector<double> numbers(const std::string& name) const;
  std::set<std::filesystem::path> files_in(const std::string& folder) const;

  ScratchDir scratch;
  std::filesystem::path out = scratch.path() / "out";

  // Quick to simulate.
  const Arguments small{"--size", "96x64", "--set", "gen.triangles=200"};
};

}  // namespace rastersim::test
