#pragma once

#include <optional>

#include "model/core/errors.h"
#include "model/pipeline/memory/port.h"

namespace rastersim {

// The kernel's time in the pipeline's cycles. Cycle n starts at n periods.
class CycleClock {
 public:
  explicit CycleClock(const Machine& machine) : period_(clock_period(machine)) {}

  Cycle now() const {
    return static_cast<Cycle>(sc_core::sc_time_stamp().value() / period_.value());
  }

  // Zero if the cycle has started.
  sc_core::sc_time time_until(Cycle cycle) const {
    const auto start = sc_core::sc_time::from_value(cycle * period_.value());
    return start - std::min(start, sc_core::sc_time_stamp());
  }

  void wait_until(Cycle cycle) const {
    if (now() < cycle) sc_core::wait(time_until(cycle));
  }

  // To be called at each rising edge of a platform's clock, which may have any phase.
  void check_edge(const sc_core::sc_object& pin) {
    const sc_core::sc_time& time = sc_core::sc_time_stamp();
    if (last_edge_ && time - *last_edge_ != period_) {
      throw InputError(std::string(pin.name()) + " has a period of " +
                       (time - *last_edge_).to_string() + ", but pipeline.clock_mhz gives " +
                       period_.to_string());
    }
    last_edge_ = time;
  }

 private:
  sc_core::sc_time period_;
  std::optional<sc_core::sc_time> last_edge_;
};

}  // namespace rastersim
