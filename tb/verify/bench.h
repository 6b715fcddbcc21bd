#pragma once

#include <functional>
#include <optional>

#include "tb/unit/unit.h"
#include "tb/verify/handshake_bins.h"

namespace rastersim::verify {

// A stimulus with its expected values, so that many units can be run on it.
struct Test {
  Test(const Block& block, Stimulus given);

  Stimulus stimulus;
  std::vector<Transaction> transactions;  // One for each probe.
};

struct Failure {
  enum class Kind : std::uint8_t { kMismatch, kProtocol, kHang, kStopped };

  Kind kind;
  Cycle cycle;  // From the end of the first reset.
  std::string message;
  std::size_t probe = 0;  // The oldest whose outputs were not all there.
  Beat expected = {};     // These two are set for a mismatch.
  Beat actual = {};
};

const char* kind_name(Failure::Kind kind);

struct Outcome {
  std::optional<Failure> failure;
  Cycle cycles = 0;
  Count outputs = 0;
  std::vector<std::size_t> checked;  // The probes that no reset cut short.
};

struct BenchOptions {
  Cycle patience = 100'000;  // A unit hangs if it has work, is not stalled, and does nothing.
  bool count_steps = false;  // busy_o must be high for just the steps that our RTL takes.
  HandshakeBins* bins = nullptr;
  std::function<void()> before_tick = {};  // In every cycle, resets too, with the pins settled.
};

// How to make the unit that a stimulus is run on.
UnitOptions power_on(const Stimulus& stimulus);

// Resets the unit, drives the test's inputs and checks each output, until the first failure. It
// drives no pin but those of the block. Throws InputError for a wrong port.
Outcome run_bench(Unit& unit, const Block& block, const Test& test,
                  const BenchOptions& options = {});

}  // namespace rastersim::verify
