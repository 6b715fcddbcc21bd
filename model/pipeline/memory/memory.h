#pragma once

#include <systemc>
#include <tlm>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/memory/calendar.h"

namespace rastersim {

// Timing only: a transfer takes whole cycles of the channel that its address selects, and is
// complete memory.latency cycles after the last. It serves b_transport, and never waits.
class Memory final : public sc_core::sc_module, public tlm::tlm_fw_transport_if<> {
 public:
  Memory(const sc_core::sc_module_name& name, const Machine& machine);

  tlm::tlm_target_socket<> socket{"socket"};

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& /*unused*/, tlm::tlm_dmi& /*unused*/) override {
    return false;
  }
  unsigned transport_dbg(tlm::tlm_generic_payload& /*unused*/) override { return 0; }

  const sc_core::sc_time& now_ = sc_core::sc_time_stamp();
  Calendar::Time period_;
  Calendar::Time latency_;
  unsigned bytes_per_cycle_;
  std::vector<Calendar> channels_;
};

}  // namespace rastersim
