#pragma once

#include <array>

#include "model/core/machine.h"
#include "model/pipeline/lanes.h"

namespace rastersim {

// The stamps of an 8x8 square, numbered row by row.
class SquareStamps {
 public:
  explicit SquareStamps(StampSize size) {
    int stamp = 0;
    for (Pixel y = 0; y < 8; y += size.height) {
      for (Pixel x = 0; x < 8; x += size.width, ++stamp) {
        lanes_[stamp] = lane_columns(x, x + size.width) & lane_rows(y, y + size.height);
        for (Pixel side = 0; side <= 8; ++side) {
          within_[0][side] |= unsigned{x + size.width > side} << stamp;
          within_[1][side] |= unsigned{y + size.height > side} << stamp;
          within_[2][side] |= unsigned{x < side} << stamp;
          within_[3][side] |= unsigned{y < side} << stamp;
        }
      }
    }
  }

  // A bit for each stamp that a box, measured from the square's corner, touches.
  unsigned touched(const Box& box) const {
    return within_[0][box.x0] & within_[1][box.y0] & within_[2][box.x1] & within_[3][box.y1];
  }

  LaneMask lanes(int stamp) const { return lanes_[stamp]; }

 private:
  std::array<LaneMask, 16> lanes_{};
  std::array<std::array<unsigned, 9>, 4> within_{};  // By each side of a box.
};

}  // namespace rastersim
