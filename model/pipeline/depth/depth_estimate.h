#pragma once

#include <array>
#include <bit>

#include "model/core/units.h"

namespace rastersim {

struct DepthRange {
  DepthCode low;
  DepthCode high;
};

// Bounds a triangle's depth in a box of pixels, in codes for UNORM and in depth for floats. The
// samples lie within `radius` + |slope_x| width + |slope_y| height of
// `level` + slope_x (x0 + x1) + slope_y (y0 + y1), and from `low` to `high`.
struct DepthEstimate {
  double level;
  double radius;
  std::array<double, 2> slope_x;  // Per half pixel, and its magnitude.
  std::array<double, 2> slope_y;
  double low;
  double high;

  // Works out both of those sums at once, and then both ends of the range.
  [[gnu::always_inline]] DepthRange range_in(const Box& box, bool floats) const {
    using Sides = Pixel __attribute__((vector_size(16)));
    using Factors = double __attribute__((vector_size(32)));
    using Pair = double __attribute__((vector_size(16)));
    using CodePair = DepthCode __attribute__((vector_size(8)));
    using FloatPair = float __attribute__((vector_size(8)));

    const auto sides = std::bit_cast<Sides>(box);
    const Sides starts = __builtin_shufflevector(sides, sides, 0, 0, 1, 1);
    const Sides ends = __builtin_shufflevector(sides, sides, 2, 2, 3, 3);
    const auto factors = __builtin_convertvector(ends + starts * Sides{1, -1, 1, -1}, Factors);
    const Pair sums = Pair{level, radius} +
                      std::bit_cast<Pair>(slope_x) * Pair{factors[0], factors[1]} +
                      std::bit_cast<Pair>(slope_y) * Pair{factors[2], factors[3]};

    Pair range = Pair{sums[0], sums[0]} + Pair{-sums[1], sums[1]};
    range = range > low ? range : Pair{low, low};
    range = range < high ? range : Pair{high, high};
    if (floats) [[unlikely]] {
      return std::bit_cast<DepthRange>(__builtin_convertvector(range, FloatPair));
    }
    return std::bit_cast<DepthRange>(__builtin_convertvector(range, CodePair));
  }
};

}  // namespace rastersim
