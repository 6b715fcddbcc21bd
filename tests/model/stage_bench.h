#pragma once

#include <gtest/gtest.h>

#include <deque>

#include "model/pipeline/depth/depth_setup-inl.h"
#include "model/pipeline/stage.h"
#include "tests/support/frames.h"

// A source and a sink to put round one stage, and items to feed it.
namespace rastersim::test {

using Cycles = std::vector<Cycle>;

// Accepts an item every `interval` cycles.
template <class Item>
class Sink final : public sc_core::sc_module, public Receiver<Item> {
 public:
  explicit Sink(const sc_core::sc_module_name& name = sc_core::sc_gen_unique_name("sink"))
      : sc_core::sc_module(name) {}

  Cycle interval = 1;
  Cycles accepted;
  std::vector<Item> items;  // Their pointers dangle.

 private:
  void b_transport(Transfer<Item>& transfer, sc_core::sc_time& /*unused*/) override {
    if (!accepted.empty()) transfer.cycle = std::max(transfer.cycle, accepted.back() + interval);
    accepted.push_back(transfer.cycle);
    items.push_back(*transfer.item);
  }
  void advance(Cycle /*unused*/) override {}
  Cycle drain(Cycle cycle) override { return cycle; }
};

template <class Item>
class Source final : public sc_core::sc_module {
 public:
  explicit Source(Receiver<Item>& receiver, const sc_core::sc_module_name& name = "source")
      : sc_core::sc_module(name) {
    out.bind(receiver.in);
  }

  // Offers copies back to back, and returns when each was accepted.
  Cycles send(const Item& item, int count = 1) {
    if (!sc_core::sc_start_of_simulation_invoked()) sc_core::sc_start(sc_core::SC_ZERO_TIME);
    Cycles accepted;
    for (int i = 0; i < count; ++i) next = accepted.emplace_back(out.offer(item, next, next)) + gap;
    return accepted;
  }

  Sender<Item> out;
  Cycle next = 0;
  Cycle gap = 1;
};

template <class In, class Out>
struct Bench {
  explicit Bench(std::unique_ptr<Filter<In, Out>> unit) : stage(std::move(unit)), source(*stage) {
    stage->out.bind(sink.in);
  }

  std::unique_ptr<Filter<In, Out>> stage;
  Source<In> source;
  Sink<Out> sink;
};

// A draw, and builders of the items that each stage takes.
struct Scene {
  explicit Scene(int samples = 1, const DrawState& state = {})
      : format(format_of(64, 64, samples)), draw(format, state, Space::kWindow, 0) {}

  StageContext context() const { return {format, machine}; }
  const Funnel& counts() { return draw.engine_counts(0); }

  ScreenTriangle screen(const TrianglePositions& p) {
    const auto at = [&](int i) { return draw.clipper.project(p[i]); };
    return {{&draw, 0, 0, 0}, {at(0), at(1), at(2)}, draw.bounds};
  }

  Region region(const TrianglePositions& positions) {
    const ScreenTriangle input = screen(positions);
    Triangle& triangle = triangles.emplace_back();
    triangle.tag = input.tag;
    triangle.counts = &draw.engine_counts(0);

    using namespace HWY_NAMESPACE;
    const TriangleLanes<OneTriangle> lane{0};
    WindowBlock window;
    window.set(0, input.vertices);
    EdgeBlock edges;
    edges.survivors = 1;
    EdgeLanes<OneTriangle> lanes{};
    EXPECT_TRUE(edges.work_out(lane, EdgeSetup(format, machine), window, draw, draw.bounds, lanes));
    DepthBlock depth;
    depth.work_out(lane, DepthSetup(format), window, lanes, 1, draw.state);
    Region result{};
    edges.read(0, triangle, result);
    depth.read(0, DepthSetup(format), triangle.depth);
    return result;
  }

  // Of a triangle that covers the frame.
  Tile tile(const Box& box, bool inside, float z = 0.5F) {
    const Region all = region(flat(-10, -10, 200, -10, -10, 200, z));
    return {all.triangle, box, all.origin_of(box, machine.footprint(), format.subpixel_bits),
            inside, DepthHint::kTest};
  }

  Stamp stamp(LaneMask lanes, Pixel x = 0, float z = 0.5F) {
    const Tile part = tile({x, 0, x + 4, 4}, true, z);
    Stamp result{part.triangle, x, 0, part.origin, DepthHint::kTest, {}};
    result.coverage.fill(lanes);
    return result;
  }

  FrameFormat format;
  Machine machine;
  DrawContext draw;
  std::deque<Triangle> triangles;
};

}  // namespace rastersim::test
