#pragma once

#include <deque>

#include "model/pipeline/items.h"

namespace rastersim {

// A frame's triangles after clipping, one at a time, as setup gets them. The frame must outlast it.
class Pieces {
 public:
  Pieces(const Frame& frame, const FrameFormat& format);

  // Null after the last. The piece lasts until the next call, and its draw as long as this object.
  const ScreenTriangle* next();

  // The pieces given so far.
  Count count() const { return count_; }

 private:
  struct Source {
    const Geometry& geometry;
    DrawContext context;
  };

  std::deque<Source> draws_;
  std::size_t draw_ = 0;
  std::size_t triangle_ = 0;  // The draw's next.
  TriangleId next_id_ = 0;
  Polygon polygon_;
  int piece_ = 0;  // The polygon's next.
  ScreenTriangle current_{};
  Count count_ = 0;
};

}  // namespace rastersim
