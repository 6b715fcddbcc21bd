#include "model/pipeline/memory/port.h"

#include "model/core/errors.h"

namespace rastersim {

sc_core::sc_time clock_period(const Machine& machine) {
  return {1.0 / machine.clock_mhz, sc_core::SC_US};
}

MemoryPort::MemoryPort(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_core::sc_module(name), period_(clock_period(machine).value()) {
  if (period_ == 0) throw InputError("pipeline.clock_mhz is too fast for the time resolution");
  payload_.set_data_ptr(filler_.data());
}

Cycle MemoryPort::transfer(tlm::tlm_command command, std::uint64_t address, int bytes, Cycle at) {
  payload_.set_command(command);
  payload_.set_address(address);
  payload_.set_data_length(bytes);
  payload_.set_streaming_width(bytes);
  payload_.set_dmi_allowed(false);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

  std::uint64_t start = 0;
  if (__builtin_mul_overflow(static_cast<std::uint64_t>(at), 2 * period_, &start)) {
    throw InputError("the run is too long for SystemC's 64-bit time; raise pipeline.clock_mhz");
  }
  start /= 2;

  // A target that waits can move the kernel past `at`. The transfer then starts late.
  const sc_core::sc_time& now = simcontext()->time_stamp();
  auto delay = sc_core::sc_time::from_value(start - std::min<std::uint64_t>(start, now.value()));
  target_->b_transport(payload_, delay);
  if (!payload_.is_response_ok()) {
    throw CheckFailure("memory answered " + payload_.get_response_string() + " at address " +
                       std::to_string(address));
  }
  return static_cast<Cycle>(divide_up<std::uint64_t>(now.value() + delay.value(), period_));
}

}  // namespace rastersim
