#include "model/pipeline/memory/port.h"

#include <limits>

#include "model/core/errors.h"

namespace rastersim {

MemoryPort::MemoryPort(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_core::sc_module(name), period_(clock_period(machine).value()) {
  if (period_ == 0) throw InputError("pipeline.clock_mhz is too fast for the time resolution");
  last_cycle_ = static_cast<Cycle>(std::numeric_limits<std::uint64_t>::max() / 2 / period_);
  payload_.set_data_ptr(filler_.data());
}

void MemoryPort::end_of_elaboration() {
  auto* const memory = dynamic_cast<Memory*>(socket.get_interface(0));
  if (memory != nullptr && memory->period() == period_) memory_ = memory;
}

Cycle MemoryPort::transport(tlm::tlm_command command, std::uint64_t address, int bytes, Cycle at) {
  payload_.set_command(command);
  payload_.set_address(address);
  payload_.set_data_length(bytes);
  payload_.set_streaming_width(bytes);
  payload_.set_dmi_allowed(false);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

  // A target that waits can move the kernel past `at`. The transfer then starts late.
  const std::uint64_t start = at * period_;
  auto delay = sc_core::sc_time::from_value(start - std::min<std::uint64_t>(start, now_.value()));
  socket->b_transport(payload_, delay);
  if (!payload_.is_response_ok()) {
    throw CheckFailure("memory answered " + payload_.get_response_string() + " at address " +
                       std::to_string(address));
  }
  return static_cast<Cycle>(divide_up<std::uint64_t>(now_.value() + delay.value(), period_));
}

void MemoryPort::refuse_length() {
  throw InputError("the run is too long for SystemC's 64-bit time; raise pipeline.clock_mhz");
}

}  // namespace rastersim
