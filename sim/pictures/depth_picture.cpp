#include "sim/pictures/depth_picture.h"

#include <algorithm>
#include <limits>

namespace rastersim {
namespace {

constexpr int kDarkest = 40;
constexpr std::size_t kGreys = 256 - kDarkest;
constexpr std::size_t kRankedPixels = 16384;

// The ascending codes at which each grey starts, between two bounds that hold every code.
std::vector<DepthCode> grey_steps(std::span<const DepthCode> depth, int samples, DepthCode clear) {
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < depth.size(); i += samples) drawn += depth[i] != clear ? 1 : 0;
  const std::size_t stride = (drawn / kRankedPixels) | 1;
  std::vector<DepthCode> codes;
  for (std::size_t i = 0, wait = 1; i < depth.size(); i += samples) {
    if (depth[i] == clear || --wait > 0) continue;
    codes.push_back(depth[i]);
    wait = stride;
  }
  std::ranges::sort(codes);
  codes.erase(std::unique(codes.begin(), codes.end()), codes.end());

  const std::size_t greys = std::min(codes.size(), kGreys);
  std::vector<DepthCode> steps{std::numeric_limits<DepthCode>::min()};
  for (std::size_t i = 1; i < greys; ++i) steps.push_back(codes[i * codes.size() / greys]);
  steps.push_back(std::numeric_limits<DepthCode>::max());
  return steps;
}

}  // namespace

Image depth_picture(std::span<const DepthCode> depth, const FrameFormat& format,
                    double clear_depth) {
  const DepthCode clear = encode_depth(clear_depth, format.depth_format);
  const std::vector<DepthCode> steps = grey_steps(depth, format.samples, clear);
  const std::size_t last = steps.size() - 2;
  std::vector<std::uint8_t> greys(last + 1, 255);
  for (std::size_t rank = 0; last > 0 && rank <= last; ++rank) {
    greys[rank] = kDarkest + (clear_depth < 0.5 ? rank : last - rank) * (kGreys - 1) / last;
  }

  Image image{format.width, format.height, 1,
              std::vector<std::uint8_t>(depth.size() / format.samples)};
  std::size_t rank = 0;  // Neighbours mostly share it.
  for (std::size_t i = 0; i < image.bytes.size(); ++i) {
    const DepthCode code = depth[i * format.samples];
    if (code == clear) continue;
    if (code < steps[rank] || code >= steps[rank + 1]) {
      rank = std::upper_bound(steps.begin(), steps.end() - 1, code) - steps.begin() - 1;
    }
    image.bytes[i] = greys[rank];
  }
  return image;
}

}  // namespace rastersim
