#include "model/pipeline/traversal/walk.h"

#include "model/pipeline/traversal/in_one_tile.h"
#include "model/pipeline/traversal/registry.h"

namespace rastersim {

Walk::Walk(const sc_core::sc_module_name& name, const StageContext& context)
    : QueuedStage(name, Buffer::of_stage(context.machine.walker.size)),
      store_(context.store),
      frame_(context.format.box()),
      leaf_tile_(context.machine.leaf_tile()),
      checks_boxes_(!is_built_in_traversal(context.machine.walker.traversal)),
      samples_(context.format.samples) {}

void Walk::check_box(Pixel x0, Pixel y0, Pixel x1, Pixel y1) const {
  const Box box{x0, y0, x1, y1};
  const bool in_frame = intersect(box, frame_) == box;
  if (in_frame && in_one_tile(box, leaf_tile_)) return;
  const auto point = [](Pixel x, Pixel y) {
    return "(" + std::to_string(x) + ", " + std::to_string(y) + ")";
  };
  throw CheckFailure("walker.traversal emitted the box from " + point(x0, y0) + " to " +
                     point(x1, y1) + " for triangle " + std::to_string(region_->triangle->tag.id) +
                     ", which " + (in_frame ? "crosses a tile's side" : "leaves the frame"));
}

}  // namespace rastersim
