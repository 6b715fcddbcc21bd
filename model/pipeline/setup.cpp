#include "model/pipeline/setup.h"

namespace rastersim {

void Setup::b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& /*unused*/) {
  transfer.cycle = accept(*transfer.item, transfer.cycle);
}

Cycle Setup::set_up(const ScreenTriangle& input, const SnappedTriangle& vertices) {
  DrawContext& draw = *input.tag.draw;
  if (store_ != nullptr) store_->prefetch(region_.box);
  edges_.set_up_edges(vertices, triangle_, region_);
  depth_.set_up(input.vertices, vertices[0], draw.state, triangle_);
  triangle_.tag = input.tag;
  triangle_.counts = &draw.engine_counts(0);
  ++draw.front_end.triangles_set_up;

  const Cycle issued = slot_.issue(unit_cost_ * setup_cycles(settings_, draw.state), queue_.room());
  send(region_, issued);
  return issued;
}

std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context) {
  return std::make_unique<Setup>(name, context.format, context.machine, context.store);
}

}  // namespace rastersim
