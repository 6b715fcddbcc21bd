#pragma once

#include <string>

#include "model/core/frame.h"
#include "model/core/machine.h"

namespace rastersim {

struct PixelReport {
  std::string text;
  bool agrees = true;  // The pipeline passed the samples, and depths, that the golden model did.
};

// Simulates the frame, and explains each triangle that touched the pixel. It elaborates SystemC.
PixelReport probe_pixel(const Frame& frame, const FrameFormat& format, const Machine& machine,
                        Pixel x, Pixel y);

}  // namespace rastersim
