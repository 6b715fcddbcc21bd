#include "tb/core_bench/pieces.h"

namespace rastersim {

Pieces::Pieces(const Frame& frame, const FrameFormat& format) {
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      const int index = static_cast<int>(draws_.size());
      draws_.push_back({*draw.geometry, {format, draw.state, draw.geometry->space, index}});
    }
  }
}

const ScreenTriangle* Pieces::next() {
  while (piece_ == polygon_.piece_count()) {
    if (draw_ == draws_.size()) return nullptr;
    auto& [geometry, context] = draws_[draw_];
    if (triangle_ == geometry.triangles.size()) {
      ++draw_;
      triangle_ = 0;
      continue;
    }
    context.clipper.clip(geometry.corners(geometry.triangles[triangle_++]), polygon_);
    ++next_id_;
    piece_ = 0;
  }
  DrawContext& context = draws_[draw_].context;
  current_ = {{&context, next_id_ - 1, piece_, 0}, polygon_.piece(piece_), context.bounds};
  ++piece_;
  ++count_;
  return &current_;
}

}  // namespace rastersim
