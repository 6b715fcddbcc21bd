#include "tests/support/samples.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "model/golden/renderer.h"

namespace rastersim::test {

std::ostream& operator<<(std::ostream& out, const PassedSample& sample) {
  return out << "triangle " << sample.triangle << " at (" << sample.x << "," << sample.y
             << ") sample " << sample.sample << " depth " << sample.depth;
}

Rendering golden_rendering(const Frame& frame, const FrameFormat& format) {
  Rendering rendering;
  rendering.depth = golden::render(frame, format, [&](const golden::Fragment& f) {
    if (f.outcome != golden::Outcome::kPassed) return;
    rendering.passed.push_back({f.id, f.x, f.y, f.sample, f.depth});
  });
  std::ranges::sort(rendering.passed);
  return rendering;
}

void expect_same(const Rendering& actual, const Rendering& expected) {
  const auto [got, wanted] = std::ranges::mismatch(actual.passed, expected.passed);
  if (got != actual.passed.end() && wanted != expected.passed.end()) {
    ADD_FAILURE() << "got " << *got << "\nwanted " << *wanted;
  }
  EXPECT_EQ(actual.passed.size(), expected.passed.size());
  EXPECT_TRUE(actual.depth == expected.depth) << "the depth buffers differ";
}

void SampleRecorder::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    for (int sample = 0; sample < samples_; ++sample) {
      for (LaneMask lanes = result.passed[sample]; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        passed_.push_back({result.triangle->tag.id, result.x + lane_x(lane),
                           result.y + lane_y(lane), sample, result.depth(sample, lane)});
      }
    }
  }
}

std::vector<PassedSample> SampleRecorder::take_sorted() {
  std::ranges::sort(passed_);
  return std::exchange(passed_, {});
}

}  // namespace rastersim::test
