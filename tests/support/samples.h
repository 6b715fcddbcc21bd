#pragma once

#include <ostream>
#include <vector>

#include "model/pipeline/observer.h"

namespace rastersim::test {

struct PassedSample {
  TriangleId triangle;
  Pixel x;
  Pixel y;
  int sample;
  DepthCode depth;

  auto operator<=>(const PassedSample&) const = default;
};
std::ostream& operator<<(std::ostream& out, const PassedSample& sample);

// Every sample that passed, sorted, and the final depth buffer.
struct Rendering {
  std::vector<PassedSample> passed;
  std::vector<DepthCode> depth;
};

Rendering golden_rendering(const Frame& frame, const FrameFormat& format);

// Fails the test at the first difference.
void expect_same(const Rendering& actual, const Rendering& expected);

class SampleRecorder : public Observer {
 public:
  explicit SampleRecorder(const FrameFormat& format) : samples_(format.samples) {}

  void on_depth_results(std::span<const DepthResult> results) override;
  std::vector<PassedSample> take_sorted();

 private:
  int samples_;
  std::vector<PassedSample> passed_;
};

}  // namespace rastersim::test
