#include "model/pipeline/memory/memory.h"

namespace rastersim {

Memory::Memory(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_core::sc_module(name),
      period_(clock_period(machine).value()),
      latency_(machine.memory.latency),
      bytes_per_cycle_(machine.memory.bytes_per_cycle),
      channel_count_(machine.memory.channels),
      channels_(machine.memory.channels) {
  socket.bind(*this);
}

void Memory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::uint64_t now = sc_core::sc_time_stamp().value();
  const auto at = static_cast<Cycle>(divide_up<std::uint64_t>(now + delay.value(), period_));
  const Cycle done = serve(payload.get_address(), payload.get_data_length(), at);
  delay = sc_core::sc_time::from_value(done * period_ - now);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

tlm::tlm_sync_enum Memory::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                           tlm::tlm_phase& /*unused*/, sc_core::sc_time& delay) {
  b_transport(payload, delay);
  return tlm::TLM_COMPLETED;
}

}  // namespace rastersim
