#include <gmock/gmock.h>

#include <set>

#include "tb/verify/blocks/tiling.h"
#include "tb/verify/handshake_bins.h"
#include "tb/verify/stimulus/plan.h"
#include "tests/support/paths.h"

// The bench holds a unit to exact values. These show that those values are right by definition.
namespace rastersim::verify {
namespace {

Box box_in(const Beat& beat) {
  const auto at = [&](int i) { return static_cast<Pixel>(beat[i]); };
  return {at(1), at(2), at(3), at(4)};
}

int covered_samples(const Probe& probe, const golden::Triangle& triangle, Pixel x, Pixel y) {
  int count = 0;
  for (int sample = 0; sample < probe.samples; ++sample) {
    count += triangle.covers(golden::sample_point(probe.with_samples({}), x, y, sample)) ? 1 : 0;
  }
  return count;
}

TEST(Specification, TheWalkersTilesHoldEachCoveredSampleOnce) {
  const auto block = make_block(StageId::kWalker);
  Count inside = 0;
  for (const Probe& probe : random_stimulus(*block, 1, 0).probes) {
    const golden::Triangle triangle = probe.triangle({});
    std::set<std::pair<Pixel, Pixel>> seen;
    for (const Beat& tile : block->transaction(probe).outputs) {
      const Box box = box_in(tile);
      ASSERT_EQ(intersect(box, probe.box), box);
      inside += tile.back();
      for (int i = 0; i < box.width() * box.height(); ++i) {
        const Pixel x = box.x0 + i % box.width();
        const Pixel y = box.y0 + i / box.width();
        ASSERT_TRUE(seen.emplace(x, y).second);
        ASSERT_TRUE(tile.back() == 0 || covered_samples(probe, triangle, x, y) == probe.samples);
      }
    }
    for (Pixel y = probe.box.y0; y < probe.box.y1; ++y) {
      for (Pixel x = probe.box.x0; x < probe.box.x1; ++x) {
        ASSERT_TRUE(seen.contains({x, y}) || covered_samples(probe, triangle, x, y) == 0);
      }
    }
  }
  EXPECT_GT(inside, 100);
}

TEST(Specification, SetupsBoxHoldsEachCoveredSample) {
  const auto block = make_block(StageId::kSetup);
  Count covered = 0;
  for (const Probe& probe : random_stimulus(*block, 1, 0).probes) {
    const golden::Triangle triangle = probe.triangle({.width = 16384, .height = 16384});
    const Box all = intersect(triangle.box(), probe.box);
    if (triangle.culled() || all.empty() || all.width() * all.height() > 4000) continue;
    const std::vector<Beat> regions = block->transaction(probe).outputs;
    const Box box = regions.empty() ? Box{} : box_in(regions[0]);
    for (Pixel y = all.y0; y < all.y1; ++y) {
      for (Pixel x = all.x0; x < all.x1; ++x) {
        const int count = covered_samples(probe, triangle, x, y);
        ASSERT_TRUE(count == 0 || box.contains(x, y));
        covered += count;
      }
    }
  }
  EXPECT_GT(covered, 10'000);
}

TEST(Stimulus, IsLegalAndDependsOnTheSeedAlone) {
  const FrameFormat narrow{.width = 64, .height = 64, .subpixel_bits = 4, .guard_band_bits = 8};
  for (const FrameFormat& format : {FrameFormat{}, narrow}) {
    for (const StageId stage : kRtlStages) {
      const auto block = make_block(stage, {format});
      const auto first_input = [&](std::uint64_t seed) {
        return block->transaction(random_stimulus(*block, seed, 0).probes[0]).input;
      };
      EXPECT_EQ(first_input(5), first_input(5));
      EXPECT_NE(first_input(5), first_input(6));
      for (const Stimulus& stimulus : test_plan(*block, 3)) {
        for (const Probe& probe : stimulus.probes)
          ASSERT_TRUE(is_legal(probe, block->reach, format));
      }
    }
  }
}

TEST(TestPlan, NamesEveryTestAndEveryGroupOfBins) {
  const std::string page = test::read_bytes(test::source_dir() / "docs/verification.md");
  for (const StageId stage : kRtlStages) {
    const auto block = make_block(stage);
    const HandshakeBins handshake(*block);
    std::set<std::string> names;
    for (const Stimulus& stimulus : test_plan(*block, 1)) names.insert(stimulus.name);
    for (const auto& [bin, hits] : block->bin_counts()) {
      const std::size_t group = bin.find('.') + 1;
      names.insert(bin.substr(group, bin.find('.', group) - group));
    }
    for (const std::string& name : names) EXPECT_NE(page.find("`" + name + "`"), page.npos) << name;
  }
}

}  // namespace
}  // namespace rastersim::verify
