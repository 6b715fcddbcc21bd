#include <gmock/gmock.h>

#include <map>

#include "model/core/errors.h"
#include "model/pipeline/simulation.h"
#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

struct Change {
  std::string value;
  std::string context = {};  // Other settings that it needs to matter.
};

const std::string kTiled = "pipeline.mode=tiled";
const std::string kEngines = "engines.count=4";
const std::string kWide =
    "clip.triangles_per_cycle=4 setup.triangles_per_cycle=4 "
    "setup.culls_per_cycle=4 engines.count=16 zcache.kilobytes=256";

const std::map<std::string, Change> kChanges{
    {"frame.width", {"100"}},
    {"frame.height", {"100"}},
    {"frame.samples", {"4"}},
    {"frame.depth_format", {"d16"}},
    {"frame.subpixel_bits", {"4"}},
    {"frame.guard_band_bits", {"10"}},
    {"pipeline.mode", {"tiled"}},
    {"clip.triangles_per_cycle", {"1", kWide}},
    {"clip.cut_cycles", {"500"}},
    {"clip.latency", {"9"}},
    {"clip.queue", {"64"}},
    {"tiler.triangle_bytes", {"192", kTiled}},
    {"tiler.entry_bytes", {"64", kTiled}},
    {"tiler.prefetch", {"2", kTiled}},
    {"tiler.store_depth", {"true", kTiled}},
    {"tiler.latency", {"9", kTiled}},
    {"tiler.queue", {"64", kTiled + " tiler.prefetch=16"}},
    {"setup.triangles_per_cycle", {"1", kWide}},
    {"setup.interval", {"9"}},
    {"setup.culls_per_cycle", {"1", kWide + " draw.cull=back"}},
    {"setup.attributes_per_cycle", {"1"}},
    {"setup.cull_small", {"false"}},
    {"setup.latency", {"19"}},
    {"setup.queue", {"2"}},
    {"engines.count", {"2"}},
    {"engines.bin_size", {"8", kEngines}},
    {"engines.bin_pattern", {"rows", kEngines}},
    {"engines.queue", {"2", kEngines}},
    {"walker.traversal", {"scanline"}},
    {"walker.tiles", {"64:16:4"}},
    {"walker.tests_per_cycle", {"4"}},
    {"walker.order", {"morton"}},
    {"walker.short_path", {"false"}},
    {"walker.latency", {"9"}},
    {"walker.queue", {"2"}},
    {"hiz.enabled", {"false"}},
    {"hiz.update_latency", {"5000"}},
    {"hiz.latency", {"9"}},
    {"hiz.queue", {"64"}},
    {"edge.stamp", {"4x2"}},
    {"edge.units", {"2"}},
    {"edge.samples_per_cycle", {"4", "frame.samples=4"}},
    {"edge.latency", {"9"}},
    {"edge.queue", {"64", "quad.quads_per_cycle=2"}},
    {"quad.quads_per_cycle", {"1"}},
    {"quad.latency", {"9"}},
    {"quad.queue", {"64", "early_z.queue=2"}},
    {"early_z.samples_per_cycle", {"4", "frame.samples=4"}},
    {"early_z.latency", {"90"}},
    {"early_z.queue", {"2"}},
    {"shader.warp_quads", {"2"}},
    {"shader.quads_per_cycle", {"1"}},
    {"shader.latency", {"90"}},
    {"shader.quads_in_flight", {"8"}},
    {"shader.timeout", {"1"}},
    {"zcache.kilobytes", {"2"}},
    {"zcache.ways", {"1"}},
    {"zcache.misses_in_flight", {"1"}},
    {"zcache.write_back", {"false"}},
    {"zcache.fast_clear", {"false"}},
    {"zcache.compression", {"false"}},
    {"zcache.decompress_latency", {"200"}},
    {"memory.latency", {"400"}},
    {"memory.channels", {"1"}},
    {"memory.bytes_per_cycle", {"4"}},
    {"draw.depth_test", {"always"}},
    {"draw.depth_write", {"false"}},
    {"draw.depth_clamp", {"true"}},
    {"draw.depth_bias", {"1e7"}},
    {"draw.slope_bias", {"20"}},
    {"draw.cull", {"back"}},
    {"draw.front_face", {"cw", "draw.cull=back"}},
    {"draw.clip_z", {"minus_one_to_one"}},
    {"draw.viewport", {"0:0:99:99"}},
    {"draw.scissor", {"0:0:99:99"}},
    {"draw.shader", {"discard"}},
    {"draw.discard_pattern", {"checker", "draw.shader=discard"}},
    {"draw.depth_offset", {"0.5", "draw.shader=depth"}},
    {"draw.attributes", {"64"}},
    {"draw.cycles_per_quad", {"9"}},
};

// These change only the picture or the report, whose tests cover them.
const std::vector<std::string> kTestedElsewhere{"pipeline.clock_mhz", "draw.shading",
                                                "draw.interpolation", "draw.centroid",
                                                "draw.blend",         "draw.opacity"};

Frame mixed_frame(const DrawState& state) {
  const FrameFormat area = format_of(256, 256);
  const TrianglePositions through_near_plane{Position{-1, -1, -0.5F, 1}, Position{9, -1, 0.9F, 1},
                                             Position{0, 1, 0.9F, 1}};
  return frame_of({draw_of(scattered(2000, 2, area), state),
                   draw_of(scattered(60, 90, area), state),
                   draw_of({through_near_plane}, state, Space::kClip),
                   draw_of(scattered(500, 9, area, 2), state)});
}

TEST(EverySetting, HasACase) {
  Scenario scenario;
  const SettingTable table = scenario.table();
  for (const Setting& setting : table.settings()) {
    EXPECT_TRUE(kChanges.contains(setting.key) || std::ranges::count(kTestedElsewhere, setting.key))
        << setting.key;
  }
}

TEST(EverySetting, ChangesAResult) {
  for (const auto& entry : kChanges) {
    isolated([&entry] {
      const auto& [key, change] = entry;
      const Scenario before("frame.width=256 frame.height=256 " + change.context);
      Scenario after = before;
      after.apply(key + "=" + change.value);
      Simulation first(before.format, before.machine);
      Simulation second(after.format, after.machine);
      const Statistics a = first.run(mixed_frame(before.state));
      const Statistics b = second.run(mixed_frame(after.state));
      EXPECT_FALSE(a.cycles == b.cycles && a.funnel == b.funnel &&
                   a.triangle_latency == b.triangle_latency)
          << key;
    });
  }
}

TEST(ImpossibleMachines, AreRefusedWithBothKeys) {
  const std::vector<std::array<const char*, 3>> cases{
      {"edge.stamp=8x8 walker.tiles=16:4", "edge.stamp", "walker.tiles"},
      {"edge.units=4 walker.tiles=4", "edge.units", "walker.tiles"},
      {"edge.stamp=8x8 edge.units=2", "edge.stamp", "edge.units"},
      {"engines.count=2 engines.bin_size=8 walker.tiles=16", "engines.bin_size", "walker.tiles"},
      {"shader.quads_in_flight=7", "shader.quads_in_flight", "shader.warp_quads"},
      {"zcache.kilobytes=1 zcache.ways=8", "zcache.kilobytes", "zcache.ways"},
      {"frame.guard_band_bits=10", "frame.guard_band_bits", "frame.width"},
      {"frame.width=16384 frame.height=16384 frame.samples=2", "frame.samples", "frame.width"}};
  for (const auto& [settings, first, second] : cases) {
    const Scenario scenario(settings);
    EXPECT_THAT(([&] {
                  scenario.format.validate();
                  scenario.machine.validate(scenario.format);
                }),
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::HasSubstr(first), testing::HasSubstr(second))));
  }
}

}  // namespace
}  // namespace rastersim::test
