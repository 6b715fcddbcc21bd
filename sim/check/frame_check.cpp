#include "sim/check/frame_check.h"

#include "sim/check/diagnosis.h"

namespace rastersim {

FrameCheck::FrameCheck(const Frame& frame, const FrameFormat& format, const FrameDigest* golden)
    : frame_(frame), format_(format), given_(golden), observer_(frame, format) {
  if (golden != nullptr) return;
  rendered_ = std::async(std::launch::async,
                         [this] { return golden_digest(frame_, format_, stop_.get_token()); });
}

std::optional<Failure> FrameCheck::verdict(Simulation& simulation) {
  // A row at a time, since the pages of a whole copy cost more than its digest.
  std::uint64_t depth_image = 0;
  for (Pixel y = 0; y < format_.height; ++y) {
    depth_image +=
        digest_of(simulation.depth_image(y, 1), Count{y} * format_.width * format_.samples);
  }
  const FrameDigest actual = observer_.take(depth_image);
  FrameDigest rendered;
  if (given_ == nullptr) rendered = rendered_.get().value();
  const FrameDigest& expected = given_ != nullptr ? *given_ : rendered;
  if (actual == expected) return std::nullopt;
  return diagnose(simulation, frame_, format_, expected, actual);
}

}  // namespace rastersim
