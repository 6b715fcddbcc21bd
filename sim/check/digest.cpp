#include "sim/check/digest.h"

#include "model/golden/renderer.h"

namespace rastersim {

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

}  // namespace rastersim
