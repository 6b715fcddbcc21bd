#include "tests/cosim/variants.h"

#include "tests/support/frames.h"

namespace rastersim::test {
namespace {

constexpr int kWholeFrameKilobytes = 4096;

struct Variant {
  int guard_band_bits;
  int subpixel_bits;
  bool cull_small;
  StageSize setup;
  std::vector<Pixel> tiles;
  bool short_path;
  StageSize walker;
  Machine::Edge edge;
  Machine::Quad quad;
};

Variant variant_of(int index) {
  const FrameFormat f;
  const Machine m;
  const std::array<Variant, kVariants> variants{{
      {f.guard_band_bits, f.subpixel_bits, m.setup.cull_small, m.setup.size, m.walker.tiles,
       m.walker.short_path, m.walker.size, m.edge, m.quad},
      {8, 4, false, {6, 2}, {256, 16, 4}, false, {3, 2}, {Stamps::k4x2, 1, 2, {5, 3}}, {1, {2, 2}}},
      {18, 8, true, {5, 2}, {16, 2}, true, {1, 2}, {Stamps::k2x2, 1, 16, {3, 2}}, {1, {1, 2}}},
      {18, 8, true, {9, 3}, {8}, true, {2, 3}, {Stamps::k8x8, 1, 1, {4, 2}}, {3, {5, 3}}},
      {12,
       5,
       false,
       {5, 16},
       {64, 16, 8},
       true,
       {1, 3},
       {Stamps::k4x4, 2, 4, {3, 16}},
       {16, {1, 2}}},
      {18, 7, true, {5, 2}, {256, 32}, false, {5, 16}, {Stamps::k2x2, 4, 8, {7, 2}}, {2, {1, 16}}},
  }};
  return variants.at(index);
}

}  // namespace

Platform random_platform(Random& random, int variant) {
  const Variant v = variant_of(variant);
  FrameFormat format = random_format(random);
  format.guard_band_bits = v.guard_band_bits;
  format.subpixel_bits = v.subpixel_bits;
  Machine m = random_machine(random, format);
  m.setup.cull_small = v.cull_small;
  m.setup.size = v.setup;
  m.walker.tiles = v.tiles;
  m.walker.short_path = v.short_path;
  m.walker.size = v.walker;
  m.edge = v.edge;
  m.quad = v.quad;
  m.engines.bin_size = std::max(m.engines.bin_size, m.leaf_tile());

  // The other third leaves RTL stages among model stages that have no RTL.
  if (random.chance(0.67)) {
    m.clip.triangles_per_cycle = m.setup.triangles_per_cycle = m.setup.culls_per_cycle = 1;
    m.walker.traversal = "hierarchical";
    m.walker.tests_per_cycle = 1;
    m.walker.order = TileOrder::kRowMajor;
  }
  if (m.engines.count > 1 && random.chance(0.6)) {
    m.zcache.kilobytes = kWholeFrameKilobytes;
    m.zcache.fast_clear = m.zcache.write_back = true;
  }
  return {format, m};
}

bool engines_contend(const Machine& m) {
  const bool stays_cached =
      m.zcache.kilobytes == kWholeFrameKilobytes && m.zcache.fast_clear && m.zcache.write_back;
  return m.engines.count > 1 && m.mode == PipelineMode::kImmediate && !stays_cached;
}

}  // namespace rastersim::test
