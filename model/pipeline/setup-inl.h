// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_SETUP_INL_H
#undef RASTERSIM_SETUP_INL_H
#else
#define RASTERSIM_SETUP_INL_H
#endif

#include "model/pipeline/depth/depth_setup-inl.h"
#include "model/pipeline/queued_stage.h"
#include "model/pipeline/setup.h"
#include "model/pipeline/walker.h"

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
        depth_(context.format) {
    for (int i = 0; i < kBatchRegions; ++i) transfers_[i].item = &held_[i].region;
  }

  void begin_frame() override {
    walker_ = out.unwatched_receiver<Walker>();
    most_held_ = walker_ != nullptr ? std::min<Count>(queue_.capacity(), kBatchRegions) : 1;
  }

  StageCounts take_counts() override {
    StageCounts counts = QueuedStage::take_counts();
    registers_.take_counts(counts);
    return counts;
  }

  struct Block {
    EdgeBlock edges;
    DepthBlock depth;
    SharedSlot::Share cost;  // Of each survivor.
    Funnel* counts;
  };

  // The arithmetic of the `offered` ones, each of which must then be accepted.
  template <class Tag>
  HWY_INLINE void work_out(const WindowBlock& window, TriangleMask offered, DrawContext& draw,
                           const Box& bounds, Block& block) const {
    EdgeBlock& edges = block.edges;
    edges.survivors = offered;
    for (TriangleLanes<Tag> lanes{0}; lanes.first < 64 - std::countl_zero(offered);
         lanes.first += lanes.kCount) {
      if ((offered & lanes.all_triangles()) == 0) continue;
      EdgeLanes<Tag> survivors;
      if (edges.work_out(lanes, edges_, window, draw, bounds, survivors)) {
        block.depth.work_out(lanes, depth_, window, survivors, edges.survivors, draw.state);
      }
    }
    draw.front_end.triangles_set_up += count_lanes(edges.survivors);
    block.counts = &draw.engine_counts(0);
    block.cost = unit_cost_ * setup_cycles(settings_, draw.state);
  }

  // Returns the cycle in which the triangle enters the registers. A block ends with send_held().
  HWY_INLINE Cycle accept(const Block& block, int index, const TriangleTag& tag, Cycle offered) {
    const Cycle entry = std::max(offered, registers_.room());
    slot_.wake(registers_.through(entry));
    const bool survives = (block.edges.survivors >> index & 1) != 0;
    registers_.pass(entry, survives ? set_up(block, index, tag) : slot_.step(cull_cost_));
    return entry;
  }

  // Sends on the survivors that are in the FIFO.
  HWY_NOINLINE void send_held() {
    const Count count = std::exchange(held_count_, 0);
    if (count == 0) return;
    if (walker_ == nullptr) return send(held_[0].region, held_[0].entry);
    walker_->accept(std::span(transfers_).first(count));
    for (Count i = 0; i < count; ++i) queue_.pass(held_[i].entry, transfers_[i].cycle);
  }

 private:
  struct Held {
    Triangle triangle;
    Region region;
    Cycle entry;
  };

  HWY_FLATTEN void b_transport(Transfer<ScreenTriangle>& transfer,
                               sc_core::sc_time& /*unused*/) override {
    const ScreenTriangle& input = *transfer.item;
    WindowBlock window;
    window.set(0, input.vertices);
    Block block;
    work_out<OneTriangle>(window, 1, *input.tag.draw, input.bounds, block);
    transfer.cycle = accept(block, 0, input.tag, transfer.cycle);
    send_held();
  }

  // Returns the cycle in which the triangle enters the FIFO.
  HWY_INLINE Cycle set_up(const Block& block, int index, const TriangleTag& tag) {
    Held& held = held_[held_count_];
    block.edges.read(index, held.triangle, held.region);
    block.depth.read(index, depth_, held.triangle.depth);
    held.triangle.tag = tag;
    held.triangle.counts = block.counts;
    const Cycle issued = held.entry = slot_.issue(block.cost, queue_.room(held_count_));
    transfers_[held_count_].cycle = queue_.through(issued);
    if (++held_count_ == most_held_) send_held();
    return issued;
  }

  Machine::Setup settings_;
  SharedSlot::Share unit_cost_;
  SharedSlot::Share cull_cost_;
  Buffer registers_;
  EdgeSetup edges_;
  DepthSetup depth_;
  Walker* walker_ = nullptr;
  Count most_held_ = 1;
  Count held_count_ = 0;
  std::array<Held, kBatchRegions> held_{};
  std::array<Transfer<Region>, kBatchRegions> transfers_{};
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
