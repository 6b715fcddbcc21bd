#include "model/pipeline/setup.h"

#include "model/pipeline/depth/depth_setup.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {
namespace {

class Setup final : public QueuedStage<ScreenTriangle, Region, SharedSlot> {
 public:
  Setup(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine)
      : QueuedStage(name, Buffer::fifo(machine.setup.size.queue, machine.front_end_width())),
        format_(format),
        settings_(machine.setup),
        unit_cost_(SharedSlot::kCycle / settings_.triangles_per_cycle),
        cull_cost_(SharedSlot::kCycle / settings_.culls_per_cycle),
        registers_(
            Buffer::elastic_registers(settings_.size.latency - 1, machine.front_end_width())),
        edges_(format, machine),
        depth_(format) {}

  StageCounts take_counts() override {
    StageCounts counts = QueuedStage::take_counts();
    registers_.take_counts(counts);
    return counts;
  }

 private:
  void b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& /*unused*/) override {
    const ScreenTriangle& input = *transfer.item;
    DrawContext& draw = *input.tag.draw;
    const Cycle entry = transfer.cycle = std::max(transfer.cycle, registers_.room());
    slot_.wake(registers_.due(entry));

    const SnappedTriangle vertices = snap(input.vertices, format_);
    Triangle triangle;
    Region region;
    if (!edges_.set_up(vertices, draw, input.bounds, triangle, region)) {
      registers_.pass(entry, slot_.step(cull_cost_));
      return;
    }
    depth_.set_up(input.vertices, vertices[0], draw.state, triangle);
    triangle.tag = input.tag;
    triangle.counts = &draw.engine_counts(0);
    ++draw.front_end.triangles_set_up;

    const Cycle issued =
        slot_.issue(unit_cost_ * setup_cycles(settings_, draw.state), queue_.room());
    registers_.pass(entry, issued);
    send(region, issued);
  }

  FrameFormat format_;
  Machine::Setup settings_;
  SharedSlot::Share unit_cost_;
  SharedSlot::Share cull_cost_;
  Buffer registers_;
  EdgeSetup edges_;
  DepthSetup depth_;
};

}  // namespace

std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context) {
  return std::make_unique<Setup>(name, context.format, context.machine);
}

}  // namespace rastersim
