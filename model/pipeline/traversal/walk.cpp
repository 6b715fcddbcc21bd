#include "model/pipeline/traversal/walk.h"

#include "model/pipeline/hiz.h"

namespace rastersim {

void Walk::begin_frame() { hiz_ = out.unwatched_receiver<HiZ>(); }

void Walk::emit(Pixel x0, Pixel y0, Pixel x1, Pixel y1, bool inside) {
  ++counts_->tiles_emitted;
  counts_->tiles_inside += inside ? 1 : 0;
  Tile tile{region_->triangle,
            {x0, y0, x1, y1},
            edges_.at(align_down(x0, footprint_.width), align_down(y0, footprint_.height)),
            inside,
            DepthHint::kTest};
  const Cycle issued = slot_.issue(queue_.room());
  if (hiz_ == nullptr) [[unlikely]] {
    return send(tile, issued);
  }
  queue_.pass(issued, hiz_->accept(tile, queue_.through(issued)));
}

}  // namespace rastersim
