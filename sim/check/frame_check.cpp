#include "sim/check/frame_check.h"

#include "sim/check/diagnosis.h"

namespace rastersim {
namespace {

// Each thread clips every triangle and holds a whole depth buffer, so only large frames get more
// than one, and together they take no more memory than the largest frame does.
int golden_threads(const FrameFormat& format, int cores) {
  constexpr Count kSamplesForEach = 1 << 21;
  constexpr Count kMostThreads = 4;
  const Count samples = format.sample_count();
  return static_cast<int>(
      std::max<Count>(1, std::min({samples / kSamplesForEach, kMaxFrameSamples / samples,
                                   kMostThreads, Count{cores}})));
}

}  // namespace

FrameDigest pipeline_digest(DigestObserver& observer, const Simulation& simulation,
                            const FrameFormat& format) {
  // A row at a time, since the pages of a whole copy cost more than its digest.
  std::uint64_t depth_image = 0;
  for (Pixel y = 0; y < format.height; ++y) {
    depth_image +=
        digest_of(simulation.depth_image(y, 1), Count{y} * format.width * format.samples);
  }
  return observer.take(depth_image);
}

FrameCheck::FrameCheck(const Frame& frame, const FrameFormat& format, const FrameDigest* golden,
                       int cores)
    : frame_(frame), format_(format), given_(golden), observer_(frame, format) {
  if (golden != nullptr) return;
  rendered_ = std::async(std::launch::async, [this, cores] {
    return golden_digest(frame_, format_, stop_.get_token(), golden_threads(format_, cores));
  });
}

std::optional<Failure> FrameCheck::verdict(Simulation& simulation) {
  const FrameDigest actual = pipeline_digest(observer_, simulation, format_);
  FrameDigest rendered;
  if (given_ == nullptr) rendered = rendered_.get().value();
  const FrameDigest& expected = given_ != nullptr ? *given_ : rendered;
  if (actual == expected) return std::nullopt;
  return diagnose(simulation, frame_, format_, expected, actual);
}

}  // namespace rastersim
