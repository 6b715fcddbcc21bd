#pragma once

#include <systemc>
#include <tlm>

#include "model/pipeline/event_log.h"

// The TLM-2.0 protocol between stages. Time is annotated in cycles: no stage calls wait(), and the
// sc_time arguments are not used.
//
//   b_transport       Offers `item` in `cycle`, and brings back the cycle of acceptance. The next
//                     offer comes later than that, or no earlier on a link of several lanes.
//   nb_transport_fw   kAdvance: no offer will come before `cycle`. The receiver sends on whatever
//                     it holds that is due earlier, and passes the promise on.
//                     kDrain: the receiver sends on all that it holds. `cycle` comes back as the
//                     first in which it and all later stages are empty; no offer comes before it.
namespace rastersim {

template <class Item>
struct Transfer {
  const Item* item;
  Cycle cycle;
};

enum class LinkPhase : std::uint8_t { kAdvance, kDrain };

template <class Item>
struct LinkProtocol {
  using tlm_payload_type = Transfer<Item>;
  using tlm_phase_type = LinkPhase;
};

// The receiving end. A stage derives from it, and defines b_transport, advance and drain.
template <class Item>
class Receiver : public tlm::tlm_fw_transport_if<LinkProtocol<Item>> {
 public:
  Receiver() { in.bind(*this); }

  tlm::tlm_target_socket<32, LinkProtocol<Item>> in{"in"};

 protected:
  virtual void advance(Cycle cycle) = 0;
  virtual Cycle drain(Cycle cycle) = 0;

 private:
  tlm::tlm_sync_enum nb_transport_fw(Transfer<Item>& transfer, LinkPhase& phase,
                                     sc_core::sc_time& /*unused*/) final {
    if (phase == LinkPhase::kAdvance) {
      advance(transfer.cycle);
    } else {
      transfer.cycle = drain(transfer.cycle);
    }
    return tlm::TLM_COMPLETED;
  }
  bool get_direct_mem_ptr(Transfer<Item>& /*unused*/, tlm::tlm_dmi& /*unused*/) final {
    return false;
  }
  unsigned transport_dbg(Transfer<Item>& /*unused*/) final { return 0; }
};

// The sending end: an initiator socket with a call for each command.
template <class Item>
class Sender : public tlm::tlm_initiator_socket<32, LinkProtocol<Item>> {
 public:
  explicit Sender(const char* name = sc_core::sc_gen_unique_name("out"))
      : tlm::tlm_initiator_socket<32, LinkProtocol<Item>>(name) {
    this->bind(no_callbacks_);
  }

  // Returns the cycle of acceptance. `issued`, when the sender made the item, is for observers.
  [[gnu::always_inline]] Cycle offer(const Item& item, Cycle issued, Cycle cycle) {
    if (log_ != nullptr) [[unlikely]] {
      return offer_and_log(item, issued, cycle);
    }
    return transport(item, cycle);
  }

  // The receiver, if it is a Target and nobody watches the link; else null. A sender may do what
  // its b_transport does by a direct call, which lets the compiler inline one stage into another.
  template <class Target>
  Target* unwatched_receiver() {
    return log_ == nullptr ? dynamic_cast<Target*>(this->get_interface(0)) : nullptr;
  }

  void advance(Cycle cycle) { send(LinkPhase::kAdvance, cycle); }
  Cycle drain(Cycle cycle) { return send(LinkPhase::kDrain, cycle); }

  // Records each offer in `log`, unless that is null.
  void watch(EventLog* log, StageId receiver, int engine) {
    log_ = log;
    receiver_ = receiver;
    engine_ = engine;
  }

 private:
  struct NoCallbacks : tlm::tlm_bw_transport_if<LinkProtocol<Item>> {
    tlm::tlm_sync_enum nb_transport_bw(Transfer<Item>& /*unused*/, LinkPhase& /*unused*/,
                                       sc_core::sc_time& /*unused*/) override {
      return tlm::TLM_COMPLETED;
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*unused*/, sc_dt::uint64 /*unused*/) override {}
  };

  void end_of_elaboration() override { target_ = this->get_interface(0); }

  [[gnu::always_inline]] Cycle transport(const Item& item, Cycle cycle) {
    Transfer<Item> transfer{&item, cycle};
    target_->b_transport(transfer, unused_);
    return transfer.cycle;
  }

  [[gnu::noinline]] Cycle offer_and_log(const Item& item, Cycle issued, Cycle cycle) {
    const Cycle accepted = transport(item, cycle);
    log_->handoff(receiver_, engine_, item, {issued, cycle, accepted});
    return accepted;
  }

  Cycle send(LinkPhase phase, Cycle cycle) {
    Transfer<Item> transfer{nullptr, cycle};
    (*this)->nb_transport_fw(transfer, phase, unused_);
    return transfer.cycle;
  }

  tlm::tlm_blocking_transport_if<Transfer<Item>>* target_ = nullptr;
  EventLog* log_ = nullptr;
  StageId receiver_ = StageId::kExit;
  int engine_ = 0;
  sc_core::sc_time unused_;
  NoCallbacks no_callbacks_;
};

}  // namespace rastersim
