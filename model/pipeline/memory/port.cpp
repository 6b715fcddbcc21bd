#include "model/pipeline/memory/port.h"

#include <limits>

#include "model/core/errors.h"

namespace rastersim {

sc_core::sc_time clock_period(const Machine& machine) {
  return {1.0 / machine.clock_mhz, sc_core::SC_US};
}

MemoryPort::MemoryPort(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_core::sc_module(name), period_(clock_period(machine).value()) {
  if (period_ == 0) throw InputError("pipeline.clock_mhz is too fast for the time resolution");
  last_cycle_ = static_cast<Cycle>(std::numeric_limits<std::uint64_t>::max() / 2 / period_);
  payload_.set_data_ptr(filler_.data());
}

void MemoryPort::fail(Cycle at) const {
  if (at > last_cycle_) {
    throw InputError("the run is too long for SystemC's 64-bit time; raise pipeline.clock_mhz");
  }
  throw CheckFailure("memory answered " + payload_.get_response_string() + " at address " +
                     std::to_string(payload_.get_address()));
}

}  // namespace rastersim
