#include "tb/verify/stimulus/plan.h"

#include "tb/verify/stimulus/shapes.h"
#include "tb/verify/stimulus/traffic.h"

namespace rastersim::verify {
namespace {

// The size of a random test. Large tiles make for fewer probes.
constexpr int kMostProbes = 1500;
constexpr Count kMostPixels = 1'000'000;

struct RandomTest {
  const char* name;
  TrafficMix traffic;
  bool noisy;
};

constexpr TrafficMix kMixed{.gap = 0.3, .stalls = 0.5, .hold = 0.05};
constexpr TrafficMix kResets{.gap = 0.3, .stalls = 0.5, .hold = 0.2, .reset = 0.1};

constexpr std::array<RandomTest, kRandomTests> kTests{{
    {"full_rate", {}, false},
    {"input_gaps", {.gap = 0.7}, false},
    {"output_stalls", {.stalls = 0.7}, false},
    {"backpressure", {.stalls = 0.2, .hold = 0.3}, false},
    {"both_sides", kMixed, false},
    {"resets", kResets, false},
    {"random_state", kMixed, true},
    {"random_state_resets", kResets, true},
}};

}  // namespace

Stimulus random_stimulus(const Block& block, std::uint64_t seed, int index) {
  const RandomTest& test = kTests[index % kRandomTests];
  Random random(Random(seed).bits() + static_cast<std::uint64_t>(index));
  ShapeSource shapes(block.links.format, block.reach, random);
  Stimulus stimulus{test.name, {}, test.noisy ? random.bits() | 1 : 0};
  const Count area = Count{block.reach.side} * block.reach.side;
  const Count probes =
      block.reach.one_tile ? std::min<Count>(kMostProbes, kMostPixels / area) : kMostProbes;
  for (Count i = 0; i < probes; ++i) {
    const int shape = random.between(0, kShapeCount + 1);  // Ties are three times as likely.
    Probe probe = shapes.draw(shape < kShapeCount ? static_cast<Shape>(shape) : Shape::kTie);
    probe.traffic = test.traffic.draw(random);
    stimulus.probes.push_back(probe);
  }
  return stimulus;
}

std::vector<Stimulus> test_plan(const Block& block, std::uint64_t seed) {
  std::vector<Stimulus> plan{directed_stimulus(block)};
  for (int i = 0; i < kRandomTests; ++i) plan.push_back(random_stimulus(block, seed, i));
  return plan;
}

}  // namespace rastersim::verify
