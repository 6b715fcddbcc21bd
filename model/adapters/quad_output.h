#pragma once

#include <vector>

#include "model/adapters/cycle_clock.h"
#include "model/adapters/live_quads.h"
#include "model/adapters/timed_fifo.h"
#include "model/pipeline/stage.h"

namespace rastersim {

// A FIFO that each of an engine's groups enters in the cycle in which the shader takes it. While it
// is full early-Z is blocked, and the engine is not drained until it is empty.
class QuadOutput : public sc_core::sc_module {
 public:
  // How many groups were put off because the kernel had passed their cycle. That takes a memory or
  // another engine's output that waits.
  Count late_groups() const { return late_groups_; }

 protected:
  QuadOutput(const sc_core::sc_module_name& name, const Machine& machine, int depth)
      : sc_core::sc_module(name), clock_(machine), fifo_(depth) {}

  CycleClock clock_;
  TimedFifo<LiveQuads> fifo_;

 private:
  friend class QuadTap;

  Count late_groups_ = 0;
};

// Writes a group a cycle.
class QuadFifoOutput final : public QuadOutput {
 public:
  SC_HAS_PROCESS(QuadFifoOutput);
  QuadFifoOutput(const sc_core::sc_module_name& name, const Machine& machine,
                 int depth = kAdapterDepth);

  sc_core::sc_fifo_out<LiveQuads> quads{"quads"};

 private:
  void write();
};

// Gives a group at each rising edge with valid and ready high. Valid never depends on ready, and
// an offer never changes.
class QuadPinOutput final : public QuadOutput {
 public:
  SC_HAS_PROCESS(QuadPinOutput);
  QuadPinOutput(const sc_core::sc_module_name& name, const Machine& machine,
                int depth = kAdapterDepth);

  sc_core::sc_in<bool> clk{"clk"};
  sc_core::sc_out<bool> valid{"valid"};
  sc_core::sc_in<bool> ready{"ready"};
  sc_core::sc_out<LiveQuads> quads{"quads"};

 private:
  void on_edge();
};

// For StageOverrides::before_shader of one pipeline: an output for each engine, in their order.
StageFactory<ShaderGroup, ShaderGroup> send_quads_to(std::vector<QuadOutput*> outputs);

}  // namespace rastersim
