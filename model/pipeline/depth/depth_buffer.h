#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "model/pipeline/lanes.h"

namespace rastersim {

// The frame's depth values, wherever the hardware would hold them at the time. They lie in 8x8
// squares; a square holds 64 lanes of each sample index in turn.
class DepthBuffer {
 public:
  explicit DepthBuffer(const FrameFormat& format);

  void clear(DepthCode code);

  int square_count() const { return squares_; }

  struct Place {
    int square;
    int lane;
  };
  Place place_of(Pixel x, Pixel y) const {
    return {(y >> 3) * squares_per_row_ + (x >> 3), lane_of(x, y)};
  }

  // Sample 0 of a pixel. The next sample index is kMaxLanes further on. A whole block can be read
  // from any pixel.
  DepthCode* at(Place place) const {
    return codes_.get() + place.square * square_size_ + place.lane;
  }

  // By row, then column, then sample.
  std::vector<DepthCode> image(Pixel first_row = 0, Pixel rows = kMaxFrameSide) const;

 private:
  struct Free {
    void operator()(DepthCode* codes) const { std::free(codes); }
  };

  FrameFormat format_;
  int squares_per_row_;
  int squares_;
  std::ptrdiff_t square_size_;
  std::unique_ptr<DepthCode, Free> codes_;
};

}  // namespace rastersim
