#pragma once

#include <algorithm>
#include <cstdint>

namespace rastersim {

using Cycle = std::int64_t;
using Count = std::int64_t;
using Pixel = std::int32_t;
using Subpixel = std::int32_t;

// An edge function's value, in square subpixels.
using EdgeValue = std::int64_t;

// A UNORM code, or the bits of a float in 0..1. Either kind orders as an integer.
using DepthCode = std::int32_t;

// A triangle's place in its frame's submission order, from 0.
using TriangleId = std::uint32_t;
inline constexpr TriangleId kNoTriangle = ~TriangleId{0};

// The pixels with x0 <= x < x1 and y0 <= y < y1.
struct Box {
  Pixel x0 = 0;
  Pixel y0 = 0;
  Pixel x1 = 0;
  Pixel y1 = 0;

  bool empty() const { return x0 >= x1 || y0 >= y1; }
  Pixel width() const { return x1 - x0; }
  Pixel height() const { return y1 - y0; }
  bool contains(Pixel x, Pixel y) const { return x >= x0 && x < x1 && y >= y0 && y < y1; }
  bool operator==(const Box&) const = default;
};

inline Box intersect(const Box& a, const Box& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

// `size` is a power of two.
constexpr Pixel align_down(Pixel value, Pixel size) { return value & -size; }

// For value >= 0 and divisor > 0.
template <class Integer>
constexpr Integer divide_up(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace rastersim
