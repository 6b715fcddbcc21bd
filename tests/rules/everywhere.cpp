#include "tests/rules/everywhere.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/pipeline/simulation.h"
#include "tb/cosim/cosim.h"
#include "tests/support/isolated.h"

namespace rastersim::test {

Rendering render_everywhere(const Frame& frame, const FrameFormat& format,
                            const StatisticsCheck& check, const Machine& machine) {
  Rendering golden = golden_rendering(frame, format);
  const auto run = [&](Simulation& simulation, const char* name) {
    SCOPED_TRACE(name);
    SampleRecorder recorder(format);
    const Statistics statistics = simulation.run(frame, std::array<Observer*, 1>{&recorder});
    expect_same({recorder.take_sorted(), simulation.depth_image()}, golden);
    if (check) check(statistics);
    return statistics.cycles;
  };
  isolated([&] {
    Simulation model(format, machine);
    std::optional<Simulation> with_rtl;
    if (format.subpixel_bits == FrameFormat().subpixel_bits &&
        format.guard_band_bits == FrameFormat().guard_band_bits) {
      with_rtl.emplace(format, machine, rtl_overrides({StageId::kEdge}, format, machine));
    }
    const Cycle cycles = run(model, "the pipeline");
    if (!with_rtl) return;
    const Cycle rtl_cycles = run(*with_rtl, "the pipeline with the RTL edge unit");
    // Engines that contend for memory may do so in another order.
    if (machine.engines.count == 1) {
      EXPECT_EQ(rtl_cycles, cycles);
    }
  });
  return golden;
}

Rendering cover_everywhere(const Triangles& triangles, const FrameFormat& format, Space space,
                           DrawState state) {
  state.depth_test = DepthTest::kAlways;
  return render_everywhere(frame_of({draw_of(triangles, state, space)}), format);
}

std::vector<int> hits(const Rendering& rendering, const FrameFormat& format) {
  std::vector<int> counts(format.sample_count());
  for (const PassedSample& s : rendering.passed) ++counts[index_of(format, s.x, s.y, s.sample)];
  return counts;
}

void expect_once_in(const Box& box, const Rendering& rendering, const FrameFormat& format) {
  const std::vector<int> counts = hits(rendering, format);
  for (Count i = 0; i < std::ssize(counts); ++i) {
    const auto x = static_cast<Pixel>(i / format.samples % format.width);
    const auto y = static_cast<Pixel>(i / format.samples / format.width);
    ASSERT_EQ(counts[i], box.contains(x, y) ? 1 : 0)
        << "at (" << x << "," << y << ") sample " << i % format.samples;
  }
}

Count passed_of(const Rendering& rendering, TriangleId triangle) {
  return std::ranges::count(rendering.passed, triangle, &PassedSample::triangle);
}

}  // namespace rastersim::test
