#pragma once

#include <array>
#include <cstdint>

#include "model/core/units.h"

namespace rastersim {

// What the cache and the compressor know of 64 samples. A line of one to three planes is stored in
// as many quarters of its size; samples still clear are free. A fourth plane, or depth from a
// shader, expands the line until one triangle covers all of it.
struct alignas(32) DepthLine {
  static constexpr int kRaw = 4;
  static constexpr std::uint64_t kAll = ~std::uint64_t{0};

  void write_plane(TriangleId triangle, std::uint64_t samples) {
    if (triangle == newest) [[unlikely]] {
      samples |= planes[0];
    } else if (samples != kAll) {
      const std::uint64_t second = older(1);
      const std::uint64_t third = older(2);
      expanded |= std::min({planes[0], second, third}) != 0;
      planes = {0, planes[0], third != 0 ? third : second};
    }
    newest = triangle;
    planes[0] = samples;
    expanded &= samples != kAll;
  }

  void expand() {
    planes = {};
    newest = kNoTriangle;
    expanded = true;
  }

  int compressed_quarters() const {
    return std::max(kRaw * int{expanded},
                    int{planes[0] != 0} + int{older(1) != 0} + int{older(2) != 0});
  }

  // What the newest plane leaves of another.
  std::uint64_t older(int plane) const { return planes[plane] & ~planes[0]; }

  std::array<std::uint64_t, 3> planes{};  // The samples of each, newest first.
  TriangleId newest = kNoTriangle;
  std::uint16_t way = 0;             // Its place in its engine's cache, from 1; 0 if not there.
  std::uint8_t stored_quarters = 0;  // Its size in memory; 0 if it is flagged as clear.
  bool expanded = false;
};

}  // namespace rastersim
