#pragma once

#include <array>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/lanes.h"

namespace rastersim {

// The lanes of a box that lies in one 8x8 square, and of the stamps that it touches.
class SquareStamps {
 public:
  explicit SquareStamps(StampSize size);

  struct List {
    Count count;
    std::array<LaneMask, 16> lanes;  // Row by row; then 0.
  };

  struct Touched {
    LaneMask box;
    const List* stamps;
  };

  [[gnu::always_inline]] Touched touched(const Box& box) const {
    const Span& columns = columns_[static_cast<unsigned>((box.x0 & 7) * 8 + box.width())];
    const Span& rows = rows_[static_cast<unsigned>((box.y0 & 7) * 8 + box.height())];
    return {columns.lanes & rows.lanes, lists_.data() + columns.list + rows.list};
  }

 private:
  struct Span {
    LaneMask lanes;
    std::ptrdiff_t list;  // Its part of an index into `lists_`.
  };

  // At 8 x the first pixel + the length.
  std::array<Span, 64> columns_{};
  std::array<Span, 64> rows_{};
  std::vector<List> lists_;
};

}  // namespace rastersim
