#pragma once

#include <bit>
#include <vector>

#include "model/core/machine.h"

namespace rastersim {

// The screen's bins, numbered row by row, and the engine that owns each.
class BinMap {
 public:
  BinMap(const FrameFormat& format, const Machine& machine);

  int count() const { return static_cast<int>(owners_.size()); }
  Pixel size() const { return size_; }
  int owner(int bin) const { return owners_[bin]; }
  int bin_of(Pixel x, Pixel y) const { return (y >> shift_) * columns_ + (x >> shift_); }
  Box box(int bin) const { return square(bin % columns_ << shift_, bin / columns_ << shift_); }

  // Calls visit(bin, square) for each bin that `box` overlaps, row by row.
  template <class Visitor>
  void for_each(const Box& box, Visitor&& visit) const {
    for (Pixel y = align_down(box.y0, size_); y < box.y1; y += size_) {
      for (Pixel x = align_down(box.x0, size_); x < box.x1; x += size_) {
        visit(bin_of(x, y), square(x, y));
      }
    }
  }

 private:
  Box square(Pixel x, Pixel y) const { return {x, y, x + size_, y + size_}; }

  Pixel size_;
  int shift_;
  int columns_;
  std::vector<std::uint8_t> owners_;
};

}  // namespace rastersim
