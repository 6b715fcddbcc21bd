#include "tb/verify/campaign.h"

#include <algorithm>
#include <chrono>

#include "tb/verify/link_ports.h"
#include "tb/verify/shrink.h"
#include "tb/verify/stimulus/plan.h"

namespace rastersim::verify {
namespace {

constexpr int kMostRandomTests = 8 * kRandomTests;

}  // namespace

Campaign::Campaign(std::unique_ptr<Block> block, UnitLoader load, const BenchOptions& options,
                   CodeCoverage* code)
    : block_(std::move(block)),
      load_(std::move(load)),
      options_(options),
      code_(code),
      calls_(load_({})),
      bins_(*block_) {
  check_ports(Unit(calls_), *block_);
  if (code_ != nullptr) counting_calls_ = load_({.coverage = true});
}

void Campaign::run_seed(std::uint64_t seed) {
  const auto has_holes = [&] {
    return std::ranges::any_of(block_->bin_counts(), [](auto& bin) { return bin.second == 0; });
  };
  if (records_.empty()) run(directed_stimulus(*block_), seed);
  const bool first_seed = records_.size() == 1;
  for (int i = 0; !finding_ && i < kMostRandomTests; ++i) {
    if (i >= kRandomTests && !(first_seed && has_holes())) break;
    run(random_stimulus(*block_, seed, i), seed);
  }
}

void Campaign::replay(const std::string& name, const Frame& frame, const FrameFormat& format,
                      std::uint64_t seed) {
  if (finding_) return;
  replay_frame(*block_, frame, format, seed, [&](Stimulus part) {
    part.name = name;
    run(std::move(part), seed);
    return !finding_;
  });
}

// Junk on the pins and a random state would toggle bits that no real input does, so a noisy run
// adds nothing to code coverage.
void Campaign::run(Stimulus stimulus, std::uint64_t seed) {
  const auto start = std::chrono::steady_clock::now();
  const Test test(*block_, std::move(stimulus));
  const bool counts = code_ != nullptr && test.stimulus.noise == 0;
  BenchOptions options = options_;
  options.bins = &bins_;
  Unit unit(counts ? counting_calls_ : calls_, power_on(test.stimulus));
  const Outcome outcome = run_bench(unit, *block_, test, options);
  if (counts) code_->add_run(unit.coverage());
  for (const std::size_t i : outcome.checked) {
    block_->cover(test.stimulus.probes[i], test.transactions[i]);
  }

  const auto same_test = [&](const TestRecord& record) {
    return record.seed == seed && record.name == test.stimulus.name;
  };
  auto record = std::ranges::find_if(records_, same_test);
  if (record == records_.end()) record = records_.insert(record, {test.stimulus.name, seed});
  record->inputs += std::ssize(outcome.checked);
  record->outputs += outcome.outputs;
  record->cycles += outcome.cycles;
  record->seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (!outcome.failure) return;

  const Failure& first = *outcome.failure;
  const Stimulus smallest =
      shrink(test.stimulus, block_->reach, block_->links.format, [&](const Stimulus& candidate) {
        const std::optional<Failure> failure = retry(calls_, candidate);
        return failure && failure->kind == first.kind;
      });
  finding_ = {static_cast<std::size_t>(record - records_.begin()), first,
              std::ssize(test.stimulus.probes), smallest, retry(calls_, smallest).value_or(first)};
}

std::optional<Failure> Campaign::retry(const UnitCalls& calls, const Stimulus& stimulus,
                                       const std::string& waveform) const {
  UnitOptions options = power_on(stimulus);
  options.quiet = true;
  options.waveform = waveform;
  Unit unit(calls, options);
  return run_bench(unit, *block_, Test(*block_, stimulus), options_).failure;
}

void Campaign::write_waveform(const std::filesystem::path& file) const {
  retry(load_({.waves = wave_format_of(file)}), finding_->smallest, file);
}

}  // namespace rastersim::verify
