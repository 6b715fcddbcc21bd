#pragma once

#include <span>
#include <vector>

#include "model/core/frame.h"
#include "model/pipeline/observer.h"
#include "sim/check/sample_key.h"

namespace rastersim {

// What the check compares. It depends on the frame and its format, and never on the machine.
struct FrameDigest {
  std::vector<std::uint64_t> triangles;  // Of the samples that each one passed, with their depths.
  std::uint64_t depth_image = 0;         // Of the depth buffer after the last pass.

  bool operator==(const FrameDigest&) const = default;

  // Of a run's frames up to this one, from that of those before it, which starts as 0.
  std::uint64_t checksum(std::uint64_t before) const {
    std::uint64_t sum = SampleKey::mix(before + depth_image);
    for (const std::uint64_t triangle : triangles) sum = SampleKey::mix(sum + triangle);
    return sum;
  }
};

// Of the samples of a depth image from number `first`. An image's is the sum of its parts'.
std::uint64_t digest_of(std::span<const DepthCode> depths, Count first = 0);

// Takes the pipeline's digest of one frame.
class DigestObserver final : public Observer {
 public:
  DigestObserver(const Frame& frame, const FrameFormat& format)
      : samples_(format.samples), triangles_(frame.triangle_count()) {}

  void on_depth_results(std::span<const DepthResult> results) override;
  FrameDigest take(std::uint64_t depth_image) { return {std::move(triangles_), depth_image}; }

 private:
  int samples_;
  std::vector<std::uint64_t> triangles_;
};

}  // namespace rastersim
