#pragma once

#include "tb/verify/campaign.h"

namespace rastersim::verify {

inline constexpr int kResultVersion = 1;

struct FailureReport {
  std::size_t test;  // Its place among the block's.
  Failure first;
  Count first_inputs;
  Count shrunk_inputs;
  std::string repeat;
  std::vector<std::string> shrunk;  // Lines, from explain().
  std::string waveform;             // Empty if it could not be written.
};

struct BlockResult {
  std::string name;
  std::string top;
  std::vector<TestRecord> tests;
  BinCounts bins;
  std::optional<FailureReport> failure = {};

  TestRecord total() const;
  std::vector<std::string> missed_bins() const;
};

struct VerifyResult {
  std::uint64_t seed;
  Count seeds;
  bool coverage_required;
  std::vector<BlockResult> blocks = {};
  std::vector<Waiver> waivers = {};
  std::optional<CodeSummary> code = {};

  Count bin_count() const;
  std::vector<std::string> missed_bins() const;
  bool covered() const;
  bool passed() const;
};

// A share that reads 100 only if nothing is missed.
double percent(Count missed, Count total);

std::string failure_text(const BlockResult& block);
std::string summary_text(const VerifyResult& result);
std::string json_text(const VerifyResult& result);
std::string junit_text(const VerifyResult& result);

}  // namespace rastersim::verify
