#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "model/core/frame.h"
#include "model/pipeline/observer.h"

namespace rastersim {

// A sample that passed, in one word that sorts by row, column, sample index and depth.
class SampleKey {
 public:
  SampleKey(Pixel x, Pixel y, int sample, DepthCode depth)
      : bits_(static_cast<std::uint64_t>(y) << 50 | static_cast<std::uint64_t>(x) << 36 |
              static_cast<std::uint64_t>(sample) << 32 | static_cast<std::uint32_t>(depth)) {}

  Pixel x() const { return static_cast<Pixel>(bits_ >> 36 & (kMaxFrameSide - 1)); }
  Pixel y() const { return static_cast<Pixel>(bits_ >> 50); }
  int sample() const { return static_cast<int>(bits_ >> 32 & (kMaxSamples - 1)); }

  // Digests are sums of these, so the order of samples does not matter but their number does.
  std::uint64_t hash() const { return mix(bits_); }

  // SplitMix64's step and finalizer.
  static std::uint64_t mix(std::uint64_t bits) {
    bits += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  auto operator<=>(const SampleKey&) const = default;

 private:
  std::uint64_t bits_;
};

// What the check compares. It depends on the frame and its format, and never on the machine.
struct FrameDigest {
  std::vector<std::uint64_t> triangles;  // Of the samples that each one passed, with their depths.
  std::uint64_t depth_image = 0;         // Of the depth buffer after the last pass.

  bool operator==(const FrameDigest&) const = default;

  // Of a run's frames up to this one, from that of those before it, which starts as 0.
  std::uint64_t checksum(std::uint64_t before) const;
};

// Of the samples of a depth image from number `first`. An image's is the sum of its parts'.
std::uint64_t digest_of(std::span<const DepthCode> depths, Count first = 0);

// Empty only if `stop` was requested. Each of the `threads` renders a band of rows.
std::optional<FrameDigest> golden_digest(const Frame& frame, const FrameFormat& format,
                                         const std::stop_token& stop = {}, int threads = 1);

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
