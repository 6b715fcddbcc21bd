#pragma once

#include <array>
#include <cstdint>

#include "model/core/frame_format.h"

// The pixels of a stamp are its lanes, in Morton order: bits 0, 2 and 4 of a lane's number are its
// x, and bits 1, 3 and 5 its y. So a quad is four lanes in a row, and every stamp size a prefix.
namespace rastersim {

inline constexpr int kMaxLanes = 64;
inline constexpr int kBlockLanes = 16;  // The host works on 4x4 blocks.

using LaneMask = std::uint64_t;

// A mask for each sample index. Only the first FrameFormat::samples are set.
using SampleMasks = std::array<LaneMask, kMaxSamples>;

constexpr Pixel lane_x(int lane) { return (lane & 1) | (lane >> 1 & 2) | (lane >> 2 & 4); }
constexpr Pixel lane_y(int lane) { return lane_x(lane >> 1); }

// The lane of a pixel in the 8x8 square that holds it.
inline int lane_of(Pixel x, Pixel y) {
  static constexpr std::array<std::uint8_t, 8> kSpread{0, 1, 4, 5, 16, 17, 20, 21};
  return kSpread[x & 7] + 2 * kSpread[y & 7];
}

// `count` is 1 to 64.
constexpr LaneMask first_lanes(int count) { return ~LaneMask{0} >> (kMaxLanes - count); }

// The first lane of each quad that has a lane in `lanes`.
constexpr LaneMask quad_heads(LaneMask lanes) {
  lanes |= lanes >> 2;
  return (lanes | lanes >> 1) & 0x1111'1111'1111'1111;
}

constexpr LaneMask whole_quads(LaneMask heads) { return heads * 0xF; }

template <Pixel (*Coordinate)(int)>
inline constexpr std::array<LaneMask, 9> kLanesBefore = [] {
  std::array<LaneMask, 9> masks{};
  for (Pixel limit = 0; limit <= 8; ++limit) {
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      if (Coordinate(lane) < limit) masks[limit] |= LaneMask{1} << lane;
    }
  }
  return masks;
}();

// The lanes from column, or row, `first` up to `end`. Both are 0 to 8.
inline LaneMask lane_columns(Pixel first, Pixel end) {
  return kLanesBefore<lane_x>[end] & ~kLanesBefore<lane_x>[first];
}
inline LaneMask lane_rows(Pixel first, Pixel end) {
  return kLanesBefore<lane_y>[end] & ~kLanesBefore<lane_y>[first];
}

template <Pixel (*Coordinate)(int)>
alignas(64) inline constexpr std::array<Pixel, kMaxLanes> kLaneCoordinates = [] {
  std::array<Pixel, kMaxLanes> values{};
  for (int lane = 0; lane < kMaxLanes; ++lane) values[lane] = Coordinate(lane);
  return values;
}();

}  // namespace rastersim
