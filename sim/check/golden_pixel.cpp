#include "sim/check/golden_pixel.h"

#include <fmt/core.h>

#include "sim/check/scissored.h"

namespace rastersim {

std::map<TriangleId, std::vector<GoldenSample>> golden_pixel(const Frame& frame,
                                                             const FrameFormat& format, Pixel x,
                                                             Pixel y) {
  const Frame pixel = scissored(frame, format, {x, y, x + 1, y + 1});
  std::map<TriangleId, std::vector<GoldenSample>> samples;
  golden::render(pixel, format, [&](const golden::Fragment& f) {
    samples[f.id].push_back({f.piece, f.sample,
                             f.triangle.edges(golden::sample_point(format, x, y, f.sample)),
                             f.depth, f.stored, f.outcome});
  });
  return samples;
}

std::string depth_text(DepthCode code, DepthFormat format) {
  return fmt::format("{:.9g} ({:#x})", decode_depth(code, format), code);
}

}  // namespace rastersim
