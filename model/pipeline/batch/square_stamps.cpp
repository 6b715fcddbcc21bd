#include "model/pipeline/batch/square_stamps.h"

namespace rastersim {

SquareStamps::SquareStamps(StampSize size) {
  const auto [width, height] = size;
  const int across = 8 / width;
  const int down = 8 / height;
  for (Pixel first = 0; first < 8; ++first) {
    for (Pixel last = first; last < 8; ++last) {
      const int columns = first / width * across + last / width;
      const int rows = first / height * down + last / height;
      columns_[first * 8 + last + 1 - first] = {lane_columns(first, last + 1), columns};
      rows_[first * 8 + last + 1 - first] = {lane_rows(first, last + 1), rows * across * across};
    }
  }
  for (int rows = 0; rows < down * down; ++rows) {
    for (int columns = 0; columns < across * across; ++columns) {
      List& list = lists_.emplace_back();
      for (Pixel y = rows / down * height; y <= rows % down * height; y += height) {
        for (Pixel x = columns / across * width; x <= columns % across * width; x += width) {
          list.lanes[list.count++] = lane_columns(x, x + width) & lane_rows(y, y + height);
        }
      }
    }
  }
}

}  // namespace rastersim
