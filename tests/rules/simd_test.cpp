#include <gtest/gtest.h>

#include <list>

#include "model/pipeline/simulation.h"
#include "sim/check/golden_digest.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"
#include "tests/support/samples.h"
#include "tests/support/simd_targets.h"

namespace rastersim::test {
namespace {

void compare_targets(std::uint64_t seed, const std::vector<SimdTarget>& targets) {
  Random random(seed);
  const FrameFormat format = random_format(random);
  const Machine machine = seed % 4 == 0 ? Machine() : random_machine(random, format);
  const Frame frame = random_frame(random, format);
  const Rendering golden = golden_rendering(frame, format);
  const FrameDigest digest = *golden_digest(frame, format);

  std::list<Simulation> simulations;
  for (const SimdTarget& target : targets) {
    target.select();
    simulations.emplace_back(format, machine);
  }
  std::vector<Statistics> runs;
  for (Simulation& simulation : simulations) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << " on " << targets[runs.size()].name);
    SampleRecorder recorder(format);
    DigestObserver digests(frame, format);
    targets[runs.size()].select();
    runs.push_back(simulation.run(frame, std::array<Observer*, 2>{&recorder, &digests}));
    EXPECT_TRUE(digests.take(digest_of(simulation.depth_image())) == digest);
    expect_same({recorder.take_sorted(), simulation.depth_image()}, golden);
    const auto timed = [](const Statistics& s) {
      return std::tie(s.cycles, s.funnel, s.draws, s.front_end, s.engines, s.policy,
                      s.triangle_latency, s.quad_latency);
    };
    EXPECT_TRUE(timed(runs.back()) == timed(runs.front())) << "the statistics differ";
  }
}

TEST(SimdTargets, GiveTheSameBitsAndStatistics) {
  const std::vector<SimdTarget> targets = simd_targets();
  if (targets.size() < 2) GTEST_SKIP() << "this host runs only " << targets.front().name;
  for (std::uint64_t seed = 0; seed < 80 && !HasFailure(); ++seed) {
    isolated([&] { compare_targets(seed, targets); });
  }
}

}  // namespace
}  // namespace rastersim::test
