#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <array>
#include <systemc>
#include <tlm>
#include <vector>

#include "model/pipeline/memory/memory.h"

namespace rastersim {

// Joins the pipeline's cycles to a TLM-2.0 base protocol socket. Only addresses, sizes and times
// mean anything: depth values stay in the model, and the bytes moved are filler.
class MemoryPort final : public sc_core::sc_module {
 public:
  MemoryPort(const sc_core::sc_module_name& name, const Machine& machine);

  // Starts a transfer in cycle `at`, and returns the cycle in which it is complete.
  // `in_order` promises that none before was later, and none to come will be earlier.
  [[gnu::always_inline]] Cycle transfer(tlm::tlm_command command, std::uint64_t address, int bytes,
                                        Cycle at, bool in_order = false) {
    if (at > last_cycle_) [[unlikely]] {
      refuse_length();
    }
    return memory_ != nullptr ? memory_->serve(address, bytes, at, in_order)
                              : transport(command, address, bytes, at);
  }

  tlm_utils::simple_initiator_socket<MemoryPort> socket{"socket"};

 private:
  void end_of_elaboration() override;
  Cycle transport(tlm::tlm_command command, std::uint64_t address, int bytes, Cycle at);
  [[noreturn]] static void refuse_length();

  const sc_core::sc_time& now_ = sc_core::sc_time_stamp();
  std::uint64_t period_;
  Cycle last_cycle_ = 0;
  Memory* memory_ = nullptr;  // If that is the target and has our clock, no time need be converted.
  tlm::tlm_generic_payload payload_;
  std::array<unsigned char, kBurstBytes> filler_{};
};

// One requester's reads, or its writes, with a limit on how many are in flight. They give up their
// places in order.
class TransferQueue {
 public:
  TransferQueue(MemoryPort& port, tlm::tlm_command command, int limit)
      : port_(port), command_(command), done_(limit) {}
  TransferQueue(TransferQueue&&) = default;

  // The first cycle in which another can start.
  Cycle room() const { return *next_; }
  Cycle all_done() const { return all_done_; }

  // `at` is no earlier than room(). Returns the cycle in which it is complete.
  [[gnu::always_inline]] Cycle start(std::uint64_t address, int bytes, Cycle at,
                                     bool in_order = false) {
    const Cycle done = port_.transfer(command_, address, bytes, at, in_order);
    *next_ = all_done_ = std::max(all_done_, done);
    next_ = next_ == &done_.back() ? done_.data() : next_ + 1;
    return done;
  }

 private:
  MemoryPort& port_;
  tlm::tlm_command command_;
  std::vector<Cycle> done_;
  Cycle* next_ = done_.data();
  Cycle all_done_ = 0;
};

}  // namespace rastersim
