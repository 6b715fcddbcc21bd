#include "model/adapters/triangle_input.h"

namespace rastersim {

TriangleFifoInput::TriangleFifoInput(const sc_core::sc_module_name& name, Rasterizer& rasterizer)
    : sc_core::sc_module(name), rasterizer_(rasterizer) {
  SC_THREAD(read);
}

void TriangleFifoInput::read() {
  const CycleClock& clock = rasterizer_.clock_;
  for (;;) {
    const Cycle asked = clock.now();
    clock.wait_until(rasterizer_.fifo_.wait_for_room());
    const bool refused = clock.now() > asked && triangles.num_available() > 0;
    const SubmittedTriangle triangle = triangles.read();
    rasterizer_.fifo_.push({triangle, refused}, clock.now());
  }
}

TrianglePinInput::TrianglePinInput(const sc_core::sc_module_name& name, Rasterizer& rasterizer)
    : sc_core::sc_module(name), rasterizer_(rasterizer), clock_(rasterizer.clock_) {
  ready.initialize(false);
  SC_METHOD(on_edge);
  sensitive << clk.pos();
  dont_initialize();
}

void TrianglePinInput::on_edge() {
  clock_.check_edge(clk);
  const Cycle now = clock_.now();
  if (valid.read() && ready.read()) rasterizer_.fifo_.push({triangle.read(), refused_}, now);
  refused_ = valid.read() && !ready.read();
  ready.write(rasterizer_.fifo_.has_room_in(now + 1));
}

}  // namespace rastersim
