#pragma once

#include <cstdint>
#include <string>

#include "tb/unit/shim/calls.h"

namespace rastersim {

// One instance of some RTL. A cycle is: write inputs, settle(), read outputs, tick(). Both throw
// CheckFailure when an assertion fails.
class Unit {
 public:
  explicit Unit(const UnitCalls& calls, const UnitOptions& options = {});
  ~Unit() { calls_.destroy(instance_); }
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  // Lowers the clock, and brings the outputs up to date with the inputs.
  void settle() { call(calls_.settle); }

  // A rising edge, after which the outputs are up to date. No input has changed since the last
  // settle(), and so none is needed between two cycles with the same inputs.
  void tick() { call(calls_.tick); }

  // Holds rst_ni low for some cycles. The valid inputs should be low.
  void reset();

  // Verilator's counts so far, from a unit that is built with coverage.
  std::string coverage() const;

  const std::vector<Pin>& pins() const { return pins_; }

  // Null if there is no such port.
  const Pin* find(std::string_view name) const;

  // Names end in _i or _o. Throws InputError if the port is missing, points the other way, or has
  // another width; `bits` = 0 allows any up to 64.
  const Pin& pin(const std::string& name, int bits) const;

  // A port of one bit.
  std::uint8_t& wire(const std::string& name) const {
    return *static_cast<std::uint8_t*>(pin(name, 1).data);
  }

 private:
  void call(void (*function)(void*)) {
    try {
      function(instance_);
    } catch (const std::exception& error) {
      fail(error);
    }
  }
  [[noreturn]] static void fail(const std::exception& error);

  UnitCalls calls_;
  std::vector<Pin> pins_;
  void* instance_;
};

}  // namespace rastersim
