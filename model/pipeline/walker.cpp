#include "model/pipeline/walker.h"

#include "model/pipeline/traversal/registry.h"

namespace rastersim {

Walker::Walker(const sc_core::sc_module_name& name, const StageContext& context)
    : Walk(name, context), traversal_(make_traversal(context.format, context.machine)) {}

void Walker::b_transport(Transfer<Region>& transfer, sc_core::sc_time& /*unused*/) {
  slot_.wake(transfer.cycle);
  const Cycle start = slot_.next();
  begin(*transfer.item);
  traversal_->run(*this);
  if (slot_.next() == start) step();
  transfer.cycle = slot_.next() - 1;
}

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context) {
  return std::make_unique<Walker>(name, context);
}

}  // namespace rastersim
