#pragma once

#include <optional>

#include "model/core/units.h"
#include "tb/unit/field.h"

namespace rastersim::verify {

// Checks those of busy_o, blocked_o, level_o and frozen_o that a unit has. A run in the model
// takes its statistics from them, and skips the cycles in which the unit is frozen.
class StatusCheck {
 public:
  explicit StatusCheck(const Unit& unit);

  struct Links {
    bool same_inputs;  // As in the cycle before.
    bool transfer;     // On either link.
    bool output_valid;
  };

  // Once a cycle, after the unit has settled. Returns what is wrong, or null.
  const char* observe(const Links& links);
  void reset() { *this = StatusCheck(*unit_); }

  bool at_rest() const { return !is_set(busy_) && !is_set(blocked_) && !is_set(level_); }
  Count busy_cycles() const { return busy_cycles_; }

 private:
  static bool is_set(const std::optional<Field>& pin) { return pin && pin->read() != 0; }

  const Unit* unit_;
  std::optional<Field> busy_, blocked_, level_, frozen_;
  Count busy_cycles_ = 0;
  std::optional<std::uint64_t> frozen_at_;  // Its outputs, if it was frozen in the cycle before.
};

}  // namespace rastersim::verify
