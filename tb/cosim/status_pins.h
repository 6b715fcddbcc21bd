#pragma once

#include <optional>

#include "model/pipeline/stats/stage_counts.h"
#include "tb/unit/field.h"

namespace rastersim {

// The outputs on which a unit tells what it does. A unit may leave out any of them.
class StatusPins {
 public:
  explicit StatusPins(const Unit& unit)
      : busy_(optional_wire(unit, "busy_o")),
        blocked_(optional_wire(unit, "blocked_o")),
        frozen_(optional_wire(unit, "frozen_o")) {
    if (unit.find("level_o") != nullptr) level_.emplace(unit, "level_o", 0);
  }

  // No register will change until an input does.
  bool frozen() const { return frozen_ != nullptr && *frozen_ != 0; }

  // The items in its registers and queue, as far as it tells.
  Cycle level() const { return level_ ? static_cast<Cycle>(level_->read()) : 0; }

  // Adds some cycles that are all like this one. Without the pins, a unit is taken to work on any
  // offer unless it is `held_up`: it refuses the offer while its own is refused.
  void count(Cycle cycles, bool offered, bool held_up, StageCounts& counts) const {
    const bool blocked = blocked_ != nullptr ? *blocked_ != 0 : held_up;
    const bool busy = busy_ != nullptr ? *busy_ != 0 : offered && !blocked;
    counts.busy += cycles * Cycle{busy};
    counts.blocked_by(Stall::kQueue) += cycles * Cycle{blocked && !busy};
    counts.residence += cycles * level();
  }

 private:
  static const std::uint8_t* optional_wire(const Unit& unit, const char* name) {
    return unit.find(name) == nullptr ? nullptr : &unit.wire(name);
  }

  const std::uint8_t* busy_;
  const std::uint8_t* blocked_;
  const std::uint8_t* frozen_;
  std::optional<Field> level_;
};

}  // namespace rastersim
