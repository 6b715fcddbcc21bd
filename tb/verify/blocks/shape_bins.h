#pragma once

#include "tb/verify/blocks/block.h"

namespace rastersim::verify {

inline const Axis kEdgeAxis{"e0", "e1", "e2"};

// Where an edge lies on a clockwise triangle. The fill rule takes the first four.
inline const Axis kEdgeKinds{"top",    "left",  "upper_left",  "lower_left",
                             "bottom", "right", "lower_right", "upper_right"};
int edge_kind(const golden::Triangle& triangle, int edge);

// Whether the point is inside the other two edges, so that this one decides.
bool decides(const golden::Triangle& triangle, int edge, golden::Point point);

// The bins of every block that does arithmetic on edges.
class ShapeBins {
 public:
  explicit ShapeBins(Block& block);

  // `box` is the one whose first stamp holds the edge values.
  void cover(const Probe& probe, const golden::Triangle& triangle, const Box& box);

 private:
  const Links& links_;
  BinGroup& shape_;
  BinGroup& widest_slope_;
  BinGroup& value_;
  BinGroup& frame_side_;
};

}  // namespace rastersim::verify
