#pragma once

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

struct UnitOptions {
  int state_seed = 0;  // If positive, registers start with random values. Otherwise with zeros.
};

// An assertion that fails, $stop, $finish and Verilator's own errors throw std::runtime_error.
struct UnitCalls {
  void* (*create)(const UnitOptions& options, std::vector<Pin>& pins);
  void (*destroy)(void* unit);
  void (*settle)(void* unit);
  void (*tick)(void* unit);
};

}  // namespace rastersim
