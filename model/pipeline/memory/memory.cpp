#include "model/pipeline/memory/memory.h"

#include "model/pipeline/memory/port.h"

namespace rastersim {

Memory::Memory(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_core::sc_module(name),
      period_(clock_period(machine).value()),
      latency_(period_ * machine.memory.latency),
      bytes_per_cycle_(machine.memory.bytes_per_cycle),
      channels_(machine.memory.channels) {
  socket.bind(*this);
}

void Memory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const Calendar::Time now = now_.value();
  Calendar& channel = channels_[payload.get_address() / kBurstBytes % channels_.size()];
  const Calendar::Time length = period_ * divide_up(payload.get_data_length(), bytes_per_cycle_);
  delay =
      sc_core::sc_time::from_value(channel.book(now + delay.value(), length, now) + latency_ - now);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

tlm::tlm_sync_enum Memory::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                           tlm::tlm_phase& /*unused*/, sc_core::sc_time& delay) {
  b_transport(payload, delay);
  return tlm::TLM_COMPLETED;
}

}  // namespace rastersim
