#pragma once

#include "model/adapters/rasterizer.h"

// A rasterizer takes its triangles from one of these.
namespace rastersim {

// Reads triangles as soon as there is room for them, any number in a cycle. Clip is offered each
// from the cycle after.
class TriangleFifoInput final : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(TriangleFifoInput);
  TriangleFifoInput(const sc_core::sc_module_name& name, Rasterizer& rasterizer);

  sc_core::sc_fifo_in<SubmittedTriangle> triangles{"triangles"};

 private:
  void read();

  Rasterizer& rasterizer_;
};

// Takes a triangle at each rising edge with valid and ready high. Ready is registered. Clip is
// offered the triangle from the cycle after the one that this edge starts.
class TrianglePinInput final : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(TrianglePinInput);
  TrianglePinInput(const sc_core::sc_module_name& name, Rasterizer& rasterizer);

  sc_core::sc_in<bool> clk{"clk"};
  sc_core::sc_in<bool> valid{"valid"};
  sc_core::sc_out<bool> ready{"ready"};
  sc_core::sc_in<SubmittedTriangle> triangle{"triangle"};

 private:
  void on_edge();

  Rasterizer& rasterizer_;
  CycleClock clock_;
  bool refused_ = false;
};

}  // namespace rastersim
