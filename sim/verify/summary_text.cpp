#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/verify/verify_result.h"
#include "tb/verify/failure_text.h"

namespace rastersim::verify {
namespace {

constexpr std::size_t kMostHolesShown = 12;

std::string holes_text(const std::vector<std::string>& holes) {
  std::string text;
  for (std::size_t i = 0; i < std::min(holes.size(), kMostHolesShown); ++i) {
    text += "  missed " + holes[i] + "\n";
  }
  if (holes.size() <= kMostHolesShown) return text;
  return text + fmt::format("  and {} more, which --json lists\n", holes.size() - kMostHolesShown);
}

std::string score_text(const char* name, const CodeScore& score, bool with_holes) {
  const std::vector<std::string>& holes = score.missed;
  return fmt::format("{:<18}{}%: {} of {} points, and {} waived\n", name,
                     percent(std::ssize(holes), score.total() - score.waived), score.covered,
                     score.total() - score.waived, score.waived) +
         (with_holes ? holes_text(holes) : "");
}

}  // namespace

std::string failure_text(const BlockResult& block) {
  const FailureReport& failure = *block.failure;
  const TestRecord& test = block.tests[failure.test];
  return fmt::format(
      "{} fails the test {} with seed {}: {}\nrepeat: {}\nshrunk from {} inputs to {}:\n  {}\n{}",
      block.top, test.name, test.seed, headline(failure.first), failure.repeat,
      failure.first_inputs, failure.shrunk_inputs, fmt::join(failure.shrunk, "\n  "),
      failure.waveform.empty() ? "" : "waveform: " + failure.waveform + "\n");
}

std::string summary_text(const VerifyResult& result) {
  constexpr const char* kRow = "{:<8}{:>7}{:>12}{:>12}{:>12}{:>11}  {:<7}{}\n";
  std::string text =
      fmt::format(kRow, "stage", "tests", "inputs", "outputs", "cycles", "bins", "check", "unit");
  bool finished = true;
  for (const BlockResult& block : result.blocks) {
    const TestRecord total = block.total();
    const std::size_t hit = block.bins.size() - block.missed_bins().size();
    text += fmt::format(kRow, block.name, block.tests.size(), total.inputs, total.outputs,
                        total.cycles, fmt::format("{}/{}", hit, block.bins.size()),
                        block.failure ? "fail" : "pass", block.top);
    finished &= !block.failure;
  }
  const std::vector<std::string> missed = result.missed_bins();
  const std::uint64_t last_seed = result.seed + result.seeds - 1;
  text += result.seeds == 1 ? fmt::format("\n{:<18}{}\n", "seed", result.seed)
                            : fmt::format("\n{:<18}{} to {}\n", "seeds", result.seed, last_seed);
  text += fmt::format("{:<18}{}%: {} of {}\n", "functional bins",
                      percent(std::ssize(missed), result.bin_count()),
                      result.bin_count() - std::ssize(missed), result.bin_count());
  if (finished) text += holes_text(missed);
  if (result.code) {
    text += score_text("line coverage", result.code->line, finished);
    text += score_text("toggle coverage", result.code->toggle, finished);
  }
  return text + fmt::format("{:<18}{}\n", "check", result.passed() ? "pass" : "fail");
}

}  // namespace rastersim::verify
