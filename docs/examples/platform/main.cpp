// The pipeline inside a SystemC platform that has its own clocked triangle source and TLM memory.
#include <tlm_utils/simple_target_socket.h>

#include <iostream>
#include <systemc>

#include "model/adapters/triangle_input.h"
#include "model/golden/renderer.h"

using namespace rastersim;
using namespace sc_core;

// Rests for two cycles after each triangle.
SC_MODULE(VertexUnit) {
  sc_in<bool> clk;
  sc_out<bool> valid;
  sc_in<bool> ready;
  sc_out<SubmittedTriangle> triangle;
  std::vector<SubmittedTriangle> work;

  SC_CTOR(VertexUnit) { SC_CTHREAD(send, clk.pos()); }

  void send() {
    for (const SubmittedTriangle& next : work) {
      triangle.write(next);
      valid.write(true);
      do wait();
      while (!ready.read());
      valid.write(false);
      wait(2);
    }
  }
};

// One bus of 16 bytes a nanosecond, and 60 ns of latency. It adds to the delay instead of waiting,
// so that transfers overlap.
SC_MODULE(Dram) {
  tlm_utils::simple_target_socket<Dram> socket;
  sc_time bus_free;
  Count bytes = 0;

  SC_CTOR(Dram) { socket.register_b_transport(this, &Dram::transport); }

  void transport(tlm::tlm_generic_payload & payload, sc_time & delay) {
    bus_free = std::max(bus_free, sc_time_stamp() + delay) +
               sc_time(payload.get_data_length() / 16.0, SC_NS);
    delay = bus_free + sc_time(60, SC_NS) - sc_time_stamp();
    bytes += payload.get_data_length();
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

// A row of triangles that overlap, each nearer than the last.
Frame make_frame() {
  auto geometry = std::make_shared<Geometry>();
  geometry->space = Space::kWindow;
  for (std::uint32_t i = 0; i < 100; ++i) {
    const float x = 4.0F * i;
    const float z = 1 - (i + 1) / 128.0F;
    geometry->positions.insert(geometry->positions.end(),
                               {{x, 20, z, 1}, {x + 200, 100, z, 1}, {x + 40, 460, z, 1}});
    geometry->triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return {{Pass{.draws = {Draw{.name = "row", .state = {}, .geometry = geometry}}}}};
}

int sc_main(int /*argc*/, char** /*argv*/) {
  const FrameFormat format{.width = 640, .height = 480};
  const Machine machine;
  const Frame frame = make_frame();

  Rasterizer gpu("gpu", format, machine);
  TrianglePinInput input("input", gpu);
  VertexUnit vertices("vertices");
  Dram dram("dram");

  sc_clock clk("clk", clock_period(machine));
  sc_signal<bool> valid;
  sc_signal<bool> ready;
  sc_signal<SubmittedTriangle> triangle;
  vertices(clk, valid, ready, triangle);
  input(clk, valid, ready, triangle);
  gpu.memory_socket().bind(dram.socket);

  vertices.work = submitted_triangles(frame);
  gpu.on_frame = [&](const Statistics& statistics) {
    std::cout << statistics.cycles << " cycles, " << dram.bytes << " bytes, bottleneck "
              << statistics.bottleneck() << '\n';
    sc_stop();
  };
  sc_start();

  const bool same = gpu.depth_image() == golden::render(frame, format, [](const auto&) {});
  std::cout << "depth " << (same ? "equals" : "differs from") << " the golden model's\n";
  return same ? 0 : 1;
}
