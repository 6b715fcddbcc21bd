#pragma once

#include "tb/unit/instruments.h"
#include "tb/verify/bench.h"
#include "tb/verify/coverage/code_coverage.h"

namespace rastersim::verify {

struct TestRecord {
  std::string name;
  std::uint64_t seed;
  Count inputs = 0;
  Count outputs = 0;
  Cycle cycles = 0;
  double seconds = 0;
};

// A failure as it was first seen, and on the smallest input that has one of its kind.
struct Finding {
  std::size_t test;  // Its place among the records.
  Failure first;
  Count first_inputs;
  Stimulus smallest;
  Failure shrunk;
};

// Builds a block's unit, with assertions and the given instruments.
using UnitLoader = std::function<UnitCalls(Instruments)>;

// Runs tests on one unit until the first failure, and gathers what they covered.
class Campaign {
 public:
  // Code coverage is added to `code` unless it is null. Throws InputError for a wrong port.
  Campaign(std::unique_ptr<Block> block, UnitLoader load, const BenchOptions& options,
           CodeCoverage* code = nullptr);

  // The random tests. The first seed adds the directed one, and goes on while a bin has no hit.
  void run_seed(std::uint64_t seed);

  void replay(const std::string& name, const Frame& frame, const FrameFormat& format,
              std::uint64_t seed);

  // Of the finding's smallest input, as FST or VCD by the file's ending.
  void write_waveform(const std::filesystem::path& file) const;

  const Block& block() const { return *block_; }
  const std::vector<TestRecord>& records() const { return records_; }
  const std::optional<Finding>& finding() const { return finding_; }

 private:
  void run(Stimulus stimulus, std::uint64_t seed);
  std::optional<Failure> retry(const UnitCalls& calls, const Stimulus& stimulus,
                               const std::string& waveform = {}) const;

  std::unique_ptr<Block> block_;
  UnitLoader load_;
  BenchOptions options_;
  CodeCoverage* code_;
  UnitCalls calls_;
  UnitCalls counting_calls_{};
  HandshakeBins bins_;
  std::vector<TestRecord> records_;
  std::optional<Finding> finding_;
};

}  // namespace rastersim::verify
