#pragma once

#include <deque>
#include <span>

#include "model/pipeline/engine.h"

namespace rastersim {

// clip -> (tiler) -> setup -> (distributor) -> engines, with a memory port.
//
// A frame is begin_frame, one or more passes, and end_frame. A pass is begin_pass, offers on
// `input`, and end_pass. Each call takes a cycle no earlier than the last one used or returned.
class Pipeline final : public sc_core::sc_module {
 public:
  // Binds `input`. Throws InputError for a machine that cannot be built.
  Pipeline(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
           Sender<InputTriangle>& input, const StageOverrides& overrides = {});

  // To be bound to a Memory, or to any target of the TLM-2.0 base protocol.
  tlm::tlm_initiator_socket<>& memory_socket() { return port_.socket; }

  void begin_frame(Cycle cycle, std::span<Observer* const> observers = {});
  void begin_pass(double clear_depth, Cycle cycle);

  // The context lasts until the next frame begins.
  DrawContext& add_draw(const DrawState& state, Space space);

  // Returns the first cycle in which every stage is empty and depth has been written back.
  Cycle end_pass(Cycle cycle);
  Statistics end_frame(Cycle cycle);

  // Shows the observers what has happened so far in a frame that cannot be finished.
  void flush_events() { log_.flush(); }

  const DepthBuffer& depth() const { return store_.values; }
  double observer_seconds() const { return log_.observer_seconds(); }

  // A line for each queue.
  std::string state(Cycle cycle) const;

 private:
  FrameFormat format_;
  Machine machine_;
  Sender<InputTriangle>& input_;
  DepthStore store_;
  MemoryPort port_;
  Latencies latencies_;
  EventLog log_;
  StageChain front_end_{0};
  std::vector<std::unique_ptr<Engine>> engines_;

  Cycle frame_start_ = 0;
  std::deque<DrawContext> draws_;
  Funnel unattributed_;
};

}  // namespace rastersim
