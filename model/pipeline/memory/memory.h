#pragma once

#include <systemc>
#include <tlm>
#include <vector>

#include "model/pipeline/memory/calendar.h"
#include "model/pipeline/memory/clock.h"
#include "model/pipeline/memory/divisor.h"

namespace rastersim {

// A channel's share of the address space, and the most that the pipeline moves at once.
inline constexpr int kBurstBytes = 256;

// Timing only: a transfer takes whole cycles of the channel that its address selects, and is
// complete memory.latency cycles after the last. It serves b_transport, and never waits.
class Memory final : public sc_core::sc_module, public tlm::tlm_fw_transport_if<> {
 public:
  Memory(const sc_core::sc_module_name& name, const Machine& machine);

  // What b_transport does, in cycles. Returns the one in which the transfer is complete.
  [[gnu::always_inline]] Cycle serve(std::uint64_t address, unsigned bytes, Cycle at,
                                     bool in_order = false) {
    Calendar& channel =
        channels_[channel_count_.remainder(static_cast<std::uint32_t>(address / kBurstBytes))];
    const Cycle length = bytes_per_cycle_.divide_up(bytes);
    if (in_order) return channel.book_in_order(at, length) + latency_;
    if (channel.is_full()) [[unlikely]] {
      channel.forget_before(static_cast<Cycle>(sc_core::sc_time_stamp().value() / period_));
    }
    return channel.book(at, length) + latency_;
  }

  std::uint64_t period() const { return period_; }

  tlm::tlm_target_socket<> socket{"socket"};

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& /*unused*/, tlm::tlm_dmi& /*unused*/) override {
    return false;
  }
  unsigned transport_dbg(tlm::tlm_generic_payload& /*unused*/) override { return 0; }

  std::uint64_t period_;
  Cycle latency_;
  Divisor bytes_per_cycle_;
  Divisor channel_count_;
  std::vector<Calendar> channels_;
};

}  // namespace rastersim
