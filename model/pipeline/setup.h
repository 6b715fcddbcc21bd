#pragma once

#include "model/pipeline/depth/depth_setup.h"
#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {

// Cycles that a setup unit spends on one of the draw's triangles, if it is not culled.
inline int setup_cycles(const Machine::Setup& setup, const DrawState& state) {
  if (state.attributes <= setup.attributes_per_cycle) return setup.interval;
  return std::max(setup.interval, divide_up(state.attributes, setup.attributes_per_cycle));
}

// Snaps, culls, and works out edges, depth plane and bounding box. Triangles flow through
// latency - 1 elastic registers to the issue slot, which drops them or puts them in the FIFO.
class Setup final : public QueuedStage<ScreenTriangle, Region, SharedSlot> {
 public:
  Setup(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
        const DepthStore* store)
      : QueuedStage(name, Buffer::fifo(machine.setup.size.queue, machine.front_end_width())),
        format_(format),
        settings_(machine.setup),
        unit_cost_(SharedSlot::kCycle / settings_.triangles_per_cycle),
        cull_cost_(SharedSlot::kCycle / settings_.culls_per_cycle),
        registers_(
            Buffer::elastic_registers(settings_.size.latency - 1, machine.front_end_width())),
        edges_(format, machine),
        depth_(format),
        store_(store) {}

  StageCounts take_counts() override {
    StageCounts counts = QueuedStage::take_counts();
    registers_.take_counts(counts);
    return counts;
  }

  // Returns the cycle in which the triangle enters the registers.
  [[gnu::always_inline]] Cycle accept(const ScreenTriangle& input, Cycle offered) {
    DrawContext& draw = *input.tag.draw;
    const Cycle entry = std::max(offered, registers_.room());
    slot_.wake(registers_.through(entry));

    const SnappedTriangle vertices = snap(input.vertices, format_);
    const bool survives = edges_.survives(vertices, draw, input.bounds, triangle_, region_);
    registers_.pass(entry, survives ? set_up(input, vertices) : slot_.step(cull_cost_));
    return entry;
  }

 private:
  void b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& unused) override;

  // Returns the cycle in which the triangle enters the FIFO.
  Cycle set_up(const ScreenTriangle& input, const SnappedTriangle& vertices);

  FrameFormat format_;
  Machine::Setup settings_;
  SharedSlot::Share unit_cost_;
  SharedSlot::Share cull_cost_;
  Buffer registers_;
  EdgeSetup edges_;
  DepthSetup depth_;
  const DepthStore* store_;
  Triangle triangle_{};
  Region region_{};
};

std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context);

}  // namespace rastersim
