#pragma once

#include <array>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/lanes.h"

namespace rastersim {

// The lanes of a box that lies in one 8x8 square, and of the stamps that it touches.
class SquareStamps {
 public:
  SquareStamps(StampSize size, int subpixel_bits);

  struct Touched {
    LaneMask box;
    const LaneMask* stamps;  // Row by row, and then empty ones to fill a burst.
    int count;
    SamplePosition first;  // The first one's corner, from the square's.
  };

  [[gnu::always_inline]] Touched touched(const Box& box) const {
    const Span& columns = columns_[box.x0 & 7][(box.x1 - 1) & 7];
    const Span& rows = rows_[box.y0 & 7][(box.y1 - 1) & 7];
    const List& list = lists_[columns.list + rows.list];
    return {columns.lanes & rows.lanes, list.stamps.data(), list.count, {columns.first, rows.first}};
  }

 private:
  struct Span {
    LaneMask lanes;
    std::uint32_t list;  // Its part of an index into `lists_`.
    Subpixel first;
  };
  struct List {
    std::array<LaneMask, 16> stamps;
    int count;
  };

  // By the first and the last pixel.
  std::array<std::array<Span, 8>, 8> columns_{};
  std::array<std::array<Span, 8>, 8> rows_{};
  std::vector<List> lists_;
};

}  // namespace rastersim
