#include "model/pipeline/walker.h"

#include "model/pipeline/traversal/registry.h"

namespace rastersim {

Walker::Walker(const sc_core::sc_module_name& name, const StageContext& context)
    : QueuedStage(name, Buffer::of_stage(context.machine.walker.size)),
      footprint_(context.machine.footprint()),
      subpixel_bits_(context.format.subpixel_bits),
      traversal_(make_traversal(context.format, context.machine)) {}

void Walker::b_transport(Transfer<Region>& transfer, sc_core::sc_time& /*unused*/) {
  slot_.wake(transfer.cycle);
  const Cycle start = slot_.next();
  Walk walk(*transfer.item, footprint_, subpixel_bits_, slot_, queue_, out);
  traversal_->run(walk);
  if (slot_.next() == start) walk.step();
  transfer.cycle = slot_.next() - 1;
}

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context) {
  return std::make_unique<Walker>(name, context);
}

}  // namespace rastersim
