#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <array>
#include <systemc>
#include <tlm>
#include <vector>

#include "model/core/machine.h"

namespace rastersim {

// A channel's share of the address space, and the most that the pipeline moves at once.
inline constexpr int kBurstBytes = 256;

sc_core::sc_time clock_period(const Machine& machine);

// Joins the pipeline's cycles to a TLM-2.0 base protocol socket. Only addresses, sizes and times
// mean anything: depth values stay in the model, and the bytes moved are filler.
class MemoryPort final : public sc_core::sc_module {
 public:
  MemoryPort(const sc_core::sc_module_name& name, const Machine& machine);

  // Starts a transfer in cycle `at`, and returns the cycle in which it is complete.
  Cycle transfer(tlm::tlm_command command, std::uint64_t address, int bytes, Cycle at) {
    payload_.set_command(command);
    payload_.set_address(address);
    payload_.set_data_length(bytes);
    payload_.set_streaming_width(bytes);
    payload_.set_dmi_allowed(false);
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

    // A target that waits can move the kernel past `at`. The transfer then starts late.
    const std::uint64_t start = at * period_;
    auto delay = sc_core::sc_time::from_value(start - std::min<std::uint64_t>(start, now_.value()));
    target_->b_transport(payload_, delay);
    if (!payload_.is_response_ok() || at > last_cycle_) fail(at);
    return static_cast<Cycle>(divide_up<std::uint64_t>(now_.value() + delay.value(), period_));
  }

  tlm_utils::simple_initiator_socket<MemoryPort> socket{"socket"};

 private:
  void end_of_elaboration() override { target_ = socket.get_interface(0); }

  [[noreturn]] void fail(Cycle at) const;

  const sc_core::sc_time& now_ = sc_core::sc_time_stamp();
  std::uint64_t period_;
  Cycle last_cycle_ = 0;
  tlm::tlm_blocking_transport_if<>* target_ = nullptr;
  tlm::tlm_generic_payload payload_;
  std::array<unsigned char, kBurstBytes> filler_{};
};

// One requester's reads, or its writes, with a limit on how many are in flight. They give up their
// places in order.
class TransferQueue {
 public:
  TransferQueue(MemoryPort& port, tlm::tlm_command command, int limit)
      : port_(port), command_(command), done_(limit) {}

  // The first cycle in which another can start.
  Cycle room() const { return done_[next_]; }
  Cycle all_done() const { return all_done_; }

  // `at` is no earlier than room(). Returns the cycle in which it is complete.
  Cycle start(std::uint64_t address, int bytes, Cycle at) {
    const Cycle done = port_.transfer(command_, address, bytes, at);
    done_[next_] = all_done_ = std::max(all_done_, done);
    next_ = next_ + 1 == done_.size() ? 0 : next_ + 1;
    return done;
  }

 private:
  MemoryPort& port_;
  tlm::tlm_command command_;
  std::vector<Cycle> done_;
  std::size_t next_ = 0;
  Cycle all_done_ = 0;
};

}  // namespace rastersim
