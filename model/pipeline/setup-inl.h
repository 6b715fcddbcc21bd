// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_SETUP_INL_H
#undef RASTERSIM_SETUP_INL_H
#else
#define RASTERSIM_SETUP_INL_H
#endif

#include "model/pipeline/depth/depth_setup-inl.h"
#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/queued_stage.h"
#include "model/pipeline/setup.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class Setup final : public QueuedStage<ScreenTriangle, Region, SharedSlot> {
 public:
  Setup(const sc_core::sc_module_name& name, const StageContext& context)
      : QueuedStage(name, Buffer::fifo(context.machine.setup.size.queue,
                                       context.machine.front_end_width())),
        settings_(context.machine.setup),
        unit_cost_(SharedSlot::kCycle / settings_.triangles_per_cycle),
        cull_cost_(SharedSlot::kCycle / settings_.culls_per_cycle),
        registers_(Buffer::elastic_registers(settings_.size.latency - 1,
                                             context.machine.front_end_width())),
        edges_(context.format, context.machine),
        depth_(context.format),
        store_(context.store) {}

  StageCounts take_counts() override {
    StageCounts counts = QueuedStage::take_counts();
    registers_.take_counts(counts);
    return counts;
  }

  struct Block {
    EdgeBlock edges;
    DepthBlock depth;
    SharedSlot::Share cost;  // Of each survivor.
  };

  // The arithmetic of the `offered` ones, each of which must then be accepted.
  template <class Tag>
  HWY_INLINE void work_out(const WindowBlock& window, TriangleMask offered, DrawContext& draw,
                           const Box& bounds, Block& block) const {
    EdgeBlock& edges = block.edges;
    edges.survivors = offered;
    for (TriangleLanes<Tag> lanes{0}; offered >> lanes.first != 0; lanes.first += lanes.kCount) {
      if ((offered & lanes.all_triangles()) == 0) continue;
      if (const auto survivors = edges.work_out(lanes, edges_, window, draw, bounds)) {
        block.depth.work_out(lanes, depth_, window, *survivors, edges.survivors, draw.state);
      }
    }
    draw.front_end.triangles_set_up += count_lanes(edges.survivors);
    block.cost = unit_cost_ * setup_cycles(settings_, draw.state);
  }

  // Returns the cycle in which the triangle enters the registers.
  HWY_INLINE Cycle accept(const Block& block, int index, const TriangleTag& tag, Cycle offered) {
    const Cycle entry = std::max(offered, registers_.room());
    slot_.wake(registers_.through(entry));
    const bool survives = (block.edges.survivors >> index & 1) != 0;
    registers_.pass(entry, survives ? set_up(block, index, tag) : slot_.step(cull_cost_));
    return entry;
  }

 private:
  HWY_FLATTEN void b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& /*unused*/) override {
    const ScreenTriangle& input = *transfer.item;
    WindowBlock window;
    window.set(0, input.vertices);
    Block block;
    work_out<OneTriangle>(window, 1, *input.tag.draw, input.bounds, block);
    transfer.cycle = accept(block, 0, input.tag, transfer.cycle);
  }

  // Returns the cycle in which the triangle enters the FIFO.
  HWY_INLINE Cycle set_up(const Block& block, int index, const TriangleTag& tag) {
#ifndef NOPF
    const TriangleMask later = block.edges.survivors >> index >> 1;
    if (store_ != nullptr && later != 0) store_->prefetch(block.edges.box(index + 1 + std::countr_zero(later)));
#endif
    block.edges.read(index, triangle_, region_);
    block.depth.read(index, depth_, triangle_.depth);
    triangle_.tag = tag;
    triangle_.counts = &tag.draw->engine_counts(0);
    const Cycle issued = slot_.issue(block.cost, queue_.room());
    send(region_, issued);
    return issued;
  }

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

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
