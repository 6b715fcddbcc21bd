#include "model/pipeline/bin_map.h"

#include <numeric>

namespace rastersim {
namespace {

// The least shift from row to row that is near the square root and reaches every engine.
int row_skew(int engines) {
  int skew = 1;
  while ((skew + 1) * (skew + 1) <= engines) ++skew;
  while (std::gcd(skew, engines) != 1) ++skew;
  return skew;
}

// The height of the squarest block that holds each engine once.
int grid_rows(int engines) {
  int rows = 1;
  for (int divisor = 2; divisor * divisor <= engines; ++divisor) {
    if (engines % divisor == 0) rows = divisor;
  }
  return rows;
}

}  // namespace

BinMap::BinMap(const FrameFormat& format, const Machine& machine)
    : size_(machine.engines.bin_size),
      shift_(std::countr_zero(static_cast<unsigned>(size_))),
      columns_(divide_up(format.width, size_)) {
  const int engines = machine.engines.count;
  const BinPattern pattern = machine.engines.bin_pattern;
  const int skew = pattern == BinPattern::kSkewed ? row_skew(engines) : 0;
  int block_rows = 1;
  if (pattern == BinPattern::kGrid) block_rows = grid_rows(engines);
  if (pattern == BinPattern::kRows) block_rows = engines;
  const int block_columns = engines / block_rows;

  for (int row = 0; row < divide_up(format.height, size_); ++row) {
    for (int column = 0; column < columns_; ++column) {
      owners_.push_back((column + row * skew) % block_columns + row % block_rows * block_columns);
    }
  }
}

}  // namespace rastersim
