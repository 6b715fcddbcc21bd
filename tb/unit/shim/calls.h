#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

// What a Verilated unit shows of itself: a clock and its pins. It is plain functions, so that it
// is the same for a unit inside the program and for one in a shared object.
namespace rastersim {

// `data` is an integer of 1, 2, 4 or 8 bytes, the least that holds the bits, or above 64 bits an
// array of 32-bit words, lowest first.
struct Pin {
  std::string_view name;
  bool input;
  int bits;
  void* data;
};

// For so long rst_ni is held low.
inline constexpr int kResetCycles = 4;

struct UnitOptions {
  int state_seed = 0;  // If positive, registers start with random values. Otherwise with zeros.
  bool quiet = false;  // Drops what the unit prints.

  // For a unit that is built with waves: the file, and the first and last cycle to write. A cycle
  // is a nanosecond there, and cycle 0 follows the first reset.
  std::string waveform = {};
  std::int64_t first_cycle = 0;
  std::int64_t last_cycle = std::numeric_limits<std::int64_t>::max();
};

// An assertion that fails, $stop, $finish and Verilator's own errors throw std::runtime_error.
struct UnitCalls {
  void* (*create)(const UnitOptions& options, std::vector<Pin>& pins);
  void (*destroy)(void* unit);
  void (*settle)(void* unit);
  void (*tick)(void* unit);
  void (*write_coverage)(void* unit, const char* file) = nullptr;  // If it is built to count.
};

}  // namespace rastersim
