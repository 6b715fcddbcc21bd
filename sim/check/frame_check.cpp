#include "sim/check/frame_check.h"

#include "sim/check/diagnosis.h"

namespace rastersim {

FrameCheck::FrameCheck(const Frame& frame, const FrameFormat& format, const FrameDigest* golden)
    : frame_(frame), format_(format), given_(golden), observer_(frame, format) {
  if (golden != nullptr) return;
  rendered_ = std::async(std::launch::async,
                         [this] { return golden_digest(frame_, format_, stop_.get_token()); });
}

std::optional<Failure> FrameCheck::verdict(Simulation& simulation,
                                           std::span<const DepthCode> depth) {
  const FrameDigest actual = observer_.take(depth);
  FrameDigest rendered;
  if (given_ == nullptr) rendered = rendered_.get().value();
  const FrameDigest& expected = given_ != nullptr ? *given_ : rendered;
  if (actual == expected) return std::nullopt;
  return diagnose(simulation, frame_, format_, expected, actual);
}

}  // namespace rastersim
