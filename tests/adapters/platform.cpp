#include "tests/adapters/platform.h"

#include <tlm_utils/simple_target_socket.h>

#include "model/adapters/quad_output.h"
#include "model/adapters/triangle_input.h"
#include "model/pipeline/memory/memory.h"
#include "model/pipeline/simulation.h"

namespace rastersim::test {
namespace {

using namespace sc_core;

// A clock that stands still until it is started, so that a Simulation can run first.
struct Clock : sc_module {
  SC_HAS_PROCESS(Clock);
  Clock(const sc_module_name& name, const PlatformPlan& plan)
      : sc_module(name),
        cycles(plan.machine),
        period(clock_period(plan.machine) * plan.clock_ratio) {
    SC_THREAD(tick);
  }

  void tick() {
    for (wait(start);; wait(period - period / 2)) {
      signal.write(true);
      wait(period / 2);
      signal.write(false);
    }
  }

  void edge() const { sc_core::wait(signal.posedge_event()); }
  void edges(Cycle count) const {
    for (Cycle i = 0; i < count; ++i) edge();
  }

  CycleClock cycles;
  sc_time period;
  sc_event start;
  sc_signal<bool> signal;
};

template <class Item>
struct Channels {
  sc_fifo<Item> fifo{2};
  sc_signal<bool> valid;
  sc_signal<bool> ready;
  sc_signal<Item> item;
};

struct Source : sc_module, Channels<SubmittedTriangle> {
  SC_HAS_PROCESS(Source);
  Source(const sc_module_name& name, const PlatformPlan& the_plan, Clock& the_clock,
         Rasterizer& gpu)
      : sc_module(name), plan(the_plan), clock(the_clock) {
    if (plan.input == Join::kPins) {
      auto pins = std::make_unique<TrianglePinInput>("input", gpu);
      (*pins)(the_clock.signal, valid, ready, item);
      adapter = std::move(pins);
    } else {
      auto reader = std::make_unique<TriangleFifoInput>("input", gpu);
      reader->triangles(fifo);
      adapter = std::move(reader);
    }
    SC_THREAD(send);
  }

  void send() {
    clock.edge();
    for (const SubmittedTriangle& triangle : work) {
      if (plan.input == Join::kPins) {
        item.write(triangle);
        valid.write(true);
        do clock.edge();
        while (!ready.read());
        valid.write(false);
      } else {
        fifo.write(triangle);
      }
      sent.push_back(clock.cycles.now());
      clock.edges(plan.source_pause);
    }
  }

  const PlatformPlan& plan;
  const Clock& clock;
  std::unique_ptr<sc_module> adapter;
  std::vector<SubmittedTriangle> work;
  std::vector<Cycle> sent;
};

struct Consumer : sc_module, Channels<LiveQuads> {
  SC_HAS_PROCESS(Consumer);
  Consumer(const sc_module_name& name, const PlatformPlan& the_plan, Clock& the_clock,
           PlatformResult& the_result)
      : sc_module(name), plan(the_plan), clock(the_clock), result(the_result) {
    if (plan.output == Join::kPins) {
      auto pins = std::make_unique<QuadPinOutput>("output", plan.machine, plan.depth);
      (*pins)(the_clock.signal, valid, ready, item);
      adapter = std::move(pins);
    } else {
      auto writer = std::make_unique<QuadFifoOutput>("output", plan.machine, plan.depth);
      writer->quads(fifo);
      adapter = std::move(writer);
    }
    SC_THREAD(receive);
  }

  void receive() {
    for (clock.edge();; clock.edges(plan.consumer_pause)) {
      if (plan.output == Join::kPins) {
        ready.write(true);
        do clock.edge();
        while (!valid.read());
        ready.write(false);
      }
      result.groups.push_back(plan.output == Join::kPins ? item.read() : fifo.read());
      result.received.push_back(clock.cycles.now());
    }
  }

  const PlatformPlan& plan;
  const Clock& clock;
  PlatformResult& result;
  std::unique_ptr<QuadOutput> adapter;
};

struct WaitingMemory : sc_module {
  WaitingMemory(const sc_module_name& name, const Machine& machine, Count& count)
      : sc_module(name), latency(clock_period(machine) * machine.memory.latency), transfers(count) {
    socket.register_b_transport(this, &WaitingMemory::transport);
  }

  void transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    wait(std::exchange(delay, SC_ZERO_TIME) + latency);
    ++transfers;
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  tlm_utils::simple_target_socket<WaitingMemory> socket;
  sc_time latency;
  Count& transfers;
};

}  // namespace

PlatformResult run_platform(const PlatformPlan& plan, const std::vector<Frame>& frames) {
  PlatformResult result;
  Simulation simulation(plan.format, plan.machine);
  Clock clock("clock", plan);

  std::deque<Consumer> consumers;
  StageOverrides overrides;
  if (plan.output != Join::kNone) {
    std::vector<QuadOutput*> outputs(plan.machine.engines.count);
    for (QuadOutput*& output : outputs) {
      output =
          consumers.emplace_back(sc_gen_unique_name("consumer"), plan, clock, result).adapter.get();
    }
    overrides.before_shader = send_quads_to(outputs);
  }

  Rasterizer gpu("rasterizer", plan.format, plan.machine, overrides, plan.depth);
  Source source("source", plan, clock, gpu);
  std::optional<Memory> memory;
  std::optional<WaitingMemory> waiting_memory;
  if (plan.memory_waits) {
    gpu.memory_socket()(waiting_memory.emplace("memory", plan.machine, result.transfers).socket);
  } else {
    gpu.memory_socket()(memory.emplace("memory", plan.machine).socket);
  }

  for (const Frame& frame : frames) {
    result.simulated.push_back(simulation.run(frame));
    std::ranges::copy(submitted_triangles(frame), std::back_inserter(source.work));
  }
  gpu.on_frame = [&](const Statistics& statistics) {
    result.frames.push_back(statistics);
    result.depth_images.push_back(gpu.depth_image());
    if (result.frames.size() == frames.size()) sc_pause();
  };
  clock.start.notify(SC_ZERO_TIME);
  sc_start(clock.period * 20'000'000);

  // An sc_fifo may still hold two groups.
  if (plan.output == Join::kFifo) sc_start(clock.period * 3 * (plan.consumer_pause + 1));
  result.sent = source.sent;
  result.late_triangles = gpu.late_triangles();
  for (const Consumer& consumer : consumers) result.late_groups += consumer.adapter->late_groups();
  return result;
}

}  // namespace rastersim::test
