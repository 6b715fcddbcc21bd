#pragma once

#include <functional>

#include "model/adapters/cycle_clock.h"
#include "model/adapters/submitted_triangle.h"
#include "model/adapters/timed_fifo.h"
#include "model/pipeline/pipeline.h"

namespace rastersim {

// The pipeline as a module of another platform: a FIFO of triangles, which an input adapter fills
// in the kernel's time, and a thread that runs the pipeline ahead of that.
class Rasterizer final : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Rasterizer);

  // Throws InputError for a machine that cannot be built.
  Rasterizer(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
             const StageOverrides& overrides = {}, int depth = kAdapterDepth);

  tlm::tlm_initiator_socket<>& memory_socket() { return pipeline_.memory_socket(); }

  // Read when a frame starts.
  std::vector<Observer*> observers;

  // Called in the cycle in which a frame is done, before the next one starts.
  std::function<void(const Statistics&)> on_frame;

  // By row, then column, then sample. During on_frame, it is that frame's result.
  std::vector<DepthCode> depth_image() const { return pipeline_.depth().image(); }

  // How often the pipeline starved for a triangle that the FIFO had refused. That takes a memory
  // or a quad output that waits.
  Count late_triangles() const { return late_triangles_; }

 private:
  friend class TriangleFifoInput;
  friend class TrianglePinInput;

  struct Arrival {
    SubmittedTriangle triangle;
    bool was_refused;
  };

  void serve();
  Ends draw_pass();
  void advance_while_empty();

  Sender<InputTriangle> source_{"source"};
  Pipeline pipeline_;
  CycleClock clock_;
  TimedFifo<Arrival> fifo_;
  Cycle offer_gap_;
  Cycle cycle_ = 0;  // The first in which another offer can be made.
  TriangleId next_id_ = 0;
  Count late_triangles_ = 0;
};

}  // namespace rastersim
