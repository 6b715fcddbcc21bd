#include "sim/settings/presets.h"

#include <gmock/gmock.h>

#include "model/pipeline/simulation.h"
#include "sim/workloads/workload.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

// What each preset's comment states, in a cycle.
struct Peak {
  const char* preset;
  double pixels;
  double triangles;
  double culls;
};
constexpr std::array kPeaks{Peak{"default", 16, 1, 1}, Peak{"desktop12", 192, 12, 12},
                            Peak{"desktop4", 64, 4, 8}, Peak{"embedded", 4, 0.25, 1},
                            Peak{"mobile", 16, 0.5, 1}};

TEST(Presets, EachHasItsPeakRatesListedAndSaysThatItIsNotCalibrated) {
  EXPECT_TRUE(std::ranges::equal(presets(), kPeaks, {}, &Preset::name, &Peak::preset));
  for (const Preset& preset : presets()) {
    EXPECT_THAT(std::string(preset.toml), testing::ContainsRegex("not[\n# ]+calibrated"));
  }
  EXPECT_EQ(resolve_settings({"default"}).values(), Settings().values());
}

// One-pixel triangles, each in the next bin, since an engine takes one in a cycle. They move no
// depth, which would miss the cache every time.
Frame specks(const Settings& settings, Cull cull) {
  Triangles triangles;
  for (int i = 0; i < 100'000; ++i) {
    const auto x =
        static_cast<float>(i * settings.machine.engines.bin_size % settings.format.width);
    triangles.push_back(flat(x, 0, x, 1.25F, x + 1.25F, 0));
  }
  return frame_of(
      {draw_of(triangles, {.depth_test = DepthTest::kAlways, .depth_write = false, .cull = cull})});
}

class PresetRates : public testing::TestWithParam<Peak> {};

TEST_P(PresetRates, ReachTheStatedPeaks) {
  isolated([&] {
    const Settings settings = resolve_settings({GetParam().preset});
    Simulation simulation(settings.format, settings.machine);
    const auto rate = [&](Count Funnel::* work, const Frame& frame) {
      const Statistics run = simulation.run(frame);
      return static_cast<double>(run.funnel.*work) / static_cast<double>(run.cycles);
    };
    const auto near = [](double peak) {
      return testing::AllOf(testing::Gt(0.85 * peak), testing::Le(peak));
    };
    EXPECT_THAT(rate(&Funnel::pixels_shaded, Workload("gen:layers").frame(settings)),
                near(GetParam().pixels));
    EXPECT_THAT(rate(&Funnel::triangles_set_up, specks(settings, Cull::kBack)),
                near(GetParam().triangles));
    EXPECT_THAT(rate(&Funnel::culled_facing, specks(settings, Cull::kFront)),
                near(GetParam().culls));
  });
}

INSTANTIATE_TEST_SUITE_P(Presets, PresetRates, testing::ValuesIn(kPeaks),
                         [](const auto& test) { return test.param.preset; });

}  // namespace
}  // namespace rastersim::test
