#include "sim/check/golden_digest.h"

#include <future>

#include "model/golden/renderer.h"
#include "sim/check/scissored.h"

namespace rastersim {
namespace {

struct Stopped {};

// Of the rows from `top` up to `bottom`. A frame's digest is the sum of its bands'.
FrameDigest band_digest(const Frame& frame, const FrameFormat& format, Pixel top, Pixel bottom,
                        const std::stop_token& stop) {
  FrameDigest digest{std::vector<std::uint64_t>(frame.triangle_count())};
  const auto visit = [&](const golden::Fragment& fragment) {
    if (fragment.outcome != golden::Outcome::kPassed) return;
    if (stop.stop_requested()) throw Stopped{};
    digest.triangles[fragment.id] +=
        SampleKey(fragment.x, fragment.y, fragment.sample, fragment.depth).hash();
  };
  const Box band{0, top, format.width, bottom};
  const std::vector<DepthCode> depth =
      band == format.box() ? golden::render(frame, format, visit)
                           : golden::render(scissored(frame, format, band), format, visit);
  const Count row = Count{format.width} * format.samples;
  digest.depth_image =
      digest_of(std::span(depth).subspan(top * row, band.height() * row), top * row);
  return digest;
}

}  // namespace

std::optional<FrameDigest> golden_digest(const Frame& frame, const FrameFormat& format,
                                         const std::stop_token& stop, int threads) {
  const auto band = [&](int index) {
    return band_digest(frame, format, format.height * index / threads,
                       format.height * (index + 1) / threads, stop);
  };
  std::vector<std::future<FrameDigest>> others;
  for (int index = 1; index < threads; ++index) {
    others.push_back(std::async(std::launch::async, band, index));
  }
  try {
    FrameDigest sum = band(0);
    for (std::future<FrameDigest>& other : others) {
      const FrameDigest part = other.get();
      std::ranges::transform(sum.triangles, part.triangles, sum.triangles.begin(), std::plus());
      sum.depth_image += part.depth_image;
    }
    return sum;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace rastersim
