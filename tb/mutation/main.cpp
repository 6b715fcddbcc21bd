// Runs the test plan on mutants of a block, for scripts/mutate. The netlist's module `mutants` has
// the block's ports and mutant_i, which selects a mutant; 0 is the block itself.

#include <iostream>

#include "model/core/errors.h"
#include "tb/tool/block_tool.h"
#include "tb/unit/builder.h"
#include "tb/unit/field.h"
#include "tb/unit/files.h"
#include "tb/verify/bench.h"
#include "tb/verify/failure_text.h"
#include "tb/verify/stimulus/plan.h"

namespace rastersim::verify {
namespace {

constexpr const char* kUsage = "usage: rastersim_mutants BLOCK NETLIST [KEY=VALUE]... <NUMBERS";

// No mutant is waited for longer than setup's longest triangle takes.
constexpr Cycle kPatience = 5000;

class Trial {
 public:
  Trial(const Block& block, const UnitCalls& calls) : block_(block), calls_(calls) {
    for (Stimulus& stimulus : test_plan(block, 1)) tests_.emplace_back(block, std::move(stimulus));
    for (const Test& test : tests_) {
      const Outcome outcome = run(0, test);
      if (outcome.failure) {
        throw CheckFailure("the netlist fails with no mutant: " + headline(*outcome.failure));
      }
      cycles_.push_back(outcome.cycles);
    }
  }

  // The bench allows any latency, so a mutant that only takes other cycles is not killed.
  std::string verdict(int mutant) const {
    bool same_cycles = true;
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      const Outcome outcome = run(mutant, tests_[i]);
      if (outcome.failure) {
        return "killed " + tests_[i].stimulus.name + ": " + kind_name(outcome.failure->kind);
      }
      same_cycles = same_cycles && outcome.cycles == cycles_[i];
    }
    return same_cycles ? "survived" : "retimed";
  }

 private:
  Outcome run(int mutant, const Test& test) const {
    Unit unit(calls_, power_on(test.stimulus));
    Field(unit, "mutant_i", 0).write(mutant);
    return run_bench(unit, block_, test, {.patience = kPatience, .count_steps = true});
  }

  const Block& block_;
  const UnitCalls& calls_;
  std::vector<Test> tests_;
  std::vector<Cycle> cycles_;
};

}  // namespace
}  // namespace rastersim::verify

int main(int argc, char** argv) {
  using namespace rastersim;
  SettingTable table;
  return verify::run_block_tool(
      argc, argv, verify::kUsage, table, [&](const verify::Block& block, const std::string& path) {
        const verify::Trial trial(block, build_unit({"mutants", {{"mutants.v", read_text(path)}}}));
        for (int mutant = 0; std::cin >> mutant;) {
          std::cout << mutant << ' ' << trial.verdict(mutant) << '\n' << std::flush;
        }
      });
}
