#include "sim/check/digest.h"

#include "model/golden/renderer.h"
#include "sim/check/passed_samples.h"

namespace rastersim {

std::uint64_t digest_of(std::span<const DepthCode> depth_image) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < depth_image.size(); ++i) {
    sum += SampleKey::mix(i << 32 | static_cast<std::uint32_t>(depth_image[i]));
  }
  return sum;
}

std::optional<FrameDigest> golden_digest(const Frame& frame, const FrameFormat& format,
                                         const std::stop_token& stop) {
  struct Stopped {};
  FrameDigest digest{std::vector<std::uint64_t>(frame.triangle_count())};
  const auto visit = [&](const golden::Fragment& fragment) {
    if (fragment.outcome != golden::Outcome::kPassed) return;
    if (stop.stop_requested()) throw Stopped{};
    digest.triangles[fragment.id] +=
        SampleKey(fragment.x, fragment.y, fragment.sample, fragment.depth).hash();
  };
  try {
    digest.depth_image = digest_of(golden::render(frame, format, visit));
  } catch (const Stopped&) {
    return std::nullopt;
  }
  return digest;
}

void DigestObserver::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    std::uint64_t sum = 0;
    for_each_passed(result, samples_, [&sum](Pixel x, Pixel y, int sample, DepthCode depth) {
      sum += SampleKey(x, y, sample, depth).hash();
    });
    triangles_.at(result.triangle->tag.id) += sum;
  }
}

}  // namespace rastersim
