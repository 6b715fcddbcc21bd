#pragma once

#include <optional>

#include "model/golden/triangle.h"
#include "tb/core_bench/bare_core.h"

namespace rastersim {

// Holds groups against the golden model: piece by piece, each covered quad comes once, with its
// coverage and its stamp's edge values, and no other quad comes. Both calls throw CheckFailure.
class GoldenQuads {
 public:
  GoldenQuads(const Frame& frame, const FrameFormat& format);

  void check(const CoreGroup& group);
  void check_end();

 private:
  // Four bits for each sample index.
  using QuadMask = std::uint64_t;

  bool start_next_piece();
  QuadMask* owed_at(Pixel x, Pixel y);

  FrameFormat format_;
  Pieces pieces_;
  TriangleTag tag_{};
  std::optional<golden::Triangle> triangle_;
  Box quads_;                   // The piece's box, counted in quads.
  std::vector<QuadMask> owed_;  // By row, then column.
  Count owed_count_ = 0;
};

}  // namespace rastersim
