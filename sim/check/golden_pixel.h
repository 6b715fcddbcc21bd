#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "model/golden/renderer.h"

namespace rastersim {

// What the golden model made of one covered sample.
struct GoldenSample {
  int piece;
  int sample;
  std::array<EdgeValue, 3> edges;
  DepthCode depth;
  DepthCode stored;  // Before the test.
  golden::Outcome outcome;
};

// The covered samples of each triangle that has any in the pixel.
std::map<TriangleId, std::vector<GoldenSample>> golden_pixel(const Frame& frame,
                                                             const FrameFormat& format, Pixel x,
                                                             Pixel y);

// Its value and its code, such as "0.5 (0x800000)".
std::string depth_text(DepthCode code, DepthFormat format);

}  // namespace rastersim
