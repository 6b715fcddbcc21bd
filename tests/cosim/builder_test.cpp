#include "tb/unit/builder.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "model/core/errors.h"
#include "tb/unit/field.h"
#include "tb/unit/instruments.h"
#include "tests/cosim/sources.h"
#include "tests/support/isolated.h"
#include "tests/support/paths.h"

namespace rastersim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

UnitSource counter() {
  return checked({"counter", {{"counter.sv", R"(
module counter #(parameter int Step = 1) (
  input logic clk_i, rst_ni, input logic [161:0] wide_i,
  output logic [7:0] count_o, output logic [161:0] turned_o
);
  assign turned_o = {wide_i[53:0], wide_i[161:54]};
  always_ff @(posedge clk_i) begin
    count_o <= rst_ni ? count_o + 8'(Step) : '0;
    StaysSmall_A : assert (count_o < 3 * Step);
  end
endmodule)"}}});
}

std::uint64_t count_after(Unit& unit, int cycles) {
  unit.reset();
  for (int cycle = 0; cycle < cycles; ++cycle) {
    unit.settle();
    unit.tick();
  }
  return Field(unit, "count_o", 8).read();
}

TEST(Builder, GivesAUnitThatCountsAndAsserts) {
  Unit unit(build_unit(counter()));
  EXPECT_EQ(count_after(unit, 2), 2U);
  EXPECT_THAT(
      [&] { count_after(unit, 4); },
      ThrowsMessage<CheckFailure>(AllOf(HasSubstr("counter.sv:9"), HasSubstr("StaysSmall_A"))));
}

TEST(Builder, MovesSignedValuesAcrossWords) {
  Unit unit(build_unit(counter()));
  const Field in(unit, "wide_i", 54, 3, Field::Sign::kSigned);
  const Field out(unit, "turned_o", 54, 3, Field::Sign::kSigned);
  const std::array<std::int64_t, 3> values{-(1LL << 53), (1LL << 53) - 1, -12'345'678'901'234};
  for (const int i : {2, 0, 1}) in.write(values[i], i);
  unit.settle();
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(static_cast<std::int64_t>(out.read(i)), values[(i + 1) % 3]);
}

TEST(Builder, NamesAWrongPort) {
  const Unit unit(build_unit(counter()));
  EXPECT_THAT([&] { unit.wire("go_i"); }, ThrowsMessage<InputError>(HasSubstr("no input go_i")));
  EXPECT_THAT([&] { unit.pin("count_o", 9); },
              ThrowsMessage<InputError>(HasSubstr("count_o has 8 bits, and must have 9")));
}

TEST(Builder, ReportsACompileErrorWithItsLine) {
  EXPECT_THAT([] { build_unit(changed(counter(), "assign turned_o", "assign missing.x")); },
              ThrowsMessage<InputError>(HasSubstr("counter.sv:6")));
}

TEST(Builder, NamesAMissingToolAndAFolderThatCannotBeMade) {
  isolated([] {
    const ScratchDir scratch;
    setenv("RASTERSIM_CACHE", (scratch.write("file", "") / "cache").c_str(), 1);
    EXPECT_THAT([] { build_unit(counter()); }, ThrowsMessage<InputError>(HasSubstr("file/cache")));
    setenv("RASTERSIM_VERILATOR", (scratch.path() / "absent").c_str(), 1);
    EXPECT_THAT([] { build_unit(counter()); }, ThrowsMessage<InputError>(HasSubstr("cannot run")));
  });
}

// Four processes ask for two variants at once.
TEST(SlowBuilder, BuildsEachVariantOnceInAFolderOfAnyName) {
  const ScratchDir scratch;
  const std::filesystem::path log = scratch.write("builds", "");
  std::vector<pid_t> children;
  for (const int step : {2, 5, 2, 5}) {
    if (children.emplace_back(fork()) != 0) continue;
    isolated([&] {
      setenv("RASTERSIM_CACHE", (scratch.path() / "Ann's $cache; #1").c_str(), 1);
      on_unit_build(
          [&](const std::string& top) { std::ofstream(log, std::ios::app) << top << " "; });
      UnitSource source = counter();
      source.parameters["Step"] = step;
      Unit unit(build_unit(source));
      EXPECT_EQ(count_after(unit, 2), 2U * step);
    });
    _exit(HasFailure() ? 1 : 0);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  EXPECT_EQ(read_bytes(log), "counter counter ");
}

}  // namespace
}  // namespace rastersim::test
