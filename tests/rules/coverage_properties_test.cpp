#include <gtest/gtest.h>

#include <cmath>

#include "model/core/clipper.h"
#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"

namespace rastersim::test {
namespace {

constexpr std::array kSampleCounts{1, 2, 4, 8, 16};

// Half have the default number formats, and so run in the RTL too.
FrameFormat format_with(int samples, Random& random) {
  FrameFormat format = random_format(random);
  format.samples = samples;
  return random.chance(0.5) ? format : format_of(format.width, format.height, samples);
}

// A jittered grid that overhangs the frame, with either diagonal and either winding in each cell.
// A vertex strays less than a quarter of a cell, so every cell stays convex.
Triangles mesh(Random& random, const FrameFormat& format) {
  const int cell = random.pick({3, 5, 16});
  const double grid = random.pick({2.0, 2.0, 16.0, 4096.0});
  const int columns = format.width / cell + 4;
  const int rows = format.height / cell + 4;
  const auto coordinate = [&](int index) {
    const double stray = std::trunc(random.uniform(-0.2, 0.2) * cell * grid) / grid;
    return static_cast<float>((index - 1) * cell + 0.5 + stray);
  };
  std::vector<Position> nodes(rows * columns);
  for (int i = 0; i < rows * columns; ++i) {
    nodes[i] = {coordinate(i % columns), coordinate(i / columns), 0.5F, 1};
  }
  Triangles triangles;
  for (int i = 0; i < (rows - 1) * columns; ++i) {
    if (i % columns == columns - 1) continue;
    std::array ring{nodes[i], nodes[i + 1], nodes[i + columns + 1], nodes[i + columns]};
    if (random.chance(0.5)) std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    triangles.insert(triangles.end(), {{ring[0], ring[1], ring[2]}, {ring[0], ring[2], ring[3]}});
  }
  for (TrianglePositions& triangle : triangles) random.shuffle(triangle);
  return triangles;
}

TEST(CoverageProperties, MeshCoversEachSampleOnce) {
  for (int seed = 0; seed < 50 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const FrameFormat format = format_with(kSampleCounts[seed % 5], random);
    expect_once_in(format.box(), cover_everywhere(mesh(random, format), format), format);
  }
}

TEST(CoverageProperties, NeitherWindingNorFirstVertexMatters) {
  for (const int samples : kSampleCounts) {
    Random random(samples);
    const FrameFormat format = format_of(50, 40, samples);
    const Triangles given = lattice_triangles(random, format, 2000 / samples);
    const auto coverage = [&](const std::array<int, 3>& order) {
      Triangles reordered;
      for (const TrianglePositions& t : given) {
        reordered.push_back({t[order[0]], t[order[1]], t[order[2]]});
      }
      Rendering rendering = cover_everywhere(reordered, format);
      for (PassedSample& sample : rendering.passed) sample.depth = 0;
      return Rendering{rendering.passed, {}};
    };
    std::array order{0, 1, 2};
    const Rendering first = coverage(order);
    EXPECT_GT(first.passed.size(), 10'000U);
    while (std::ranges::next_permutation(order).found) expect_same(coverage(order), first);
  }
}

struct Cuts {
  int near = 0;
  int guard_band = 0;

  void count(const Triangles& triangles, const FrameFormat& format, const DrawState& state) {
    const Clipper clipper(format, state, Space::kClip);
    Polygon polygon;
    for (const TrianglePositions& triangle : triangles) {
      clipper.clip(triangle, polygon);
      for (const ClippedVertex& corner : polygon.corners) {
        const WindowVertex& at = corner.window;
        near += at.z == 0 ? 1 : 0;
        guard_band += std::max(std::abs(at.x), std::abs(at.y)) > format.guard_band() - 0.01 ? 1 : 0;
      }
    }
  }
};

void check_rooms(int first_seed, int end_seed) {
  for (const int samples : kSampleCounts) {
    Cuts cuts;
    for (int seed = first_seed; seed < end_seed && !testing::Test::HasFailure(); ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " at " << samples << "x");
      Random random(seed * 100 + samples);
      const FrameFormat format = format_with(samples, random);
      const DrawState state{.depth_clamp = random.chance(0.25),
                            .clip_z = random.pick({ClipZ::kZeroToOne, ClipZ::kMinusOneToOne})};
      const Triangles walls = room(random, state.clip_z);
      cuts.count(walls, format, state);
      expect_once_in(format.box(), cover_everywhere(walls, format, Space::kClip, state), format);
    }
    EXPECT_GT(cuts.near, 20);
    EXPECT_GT(cuts.guard_band, 20);
  }
}

TEST(CoverageProperties, ConvexMeshFromInsideCoversEachSampleOnce) { check_rooms(0, 30); }
TEST(SlowCoverageProperties, ConvexMeshFromInsideCoversEachSampleOnce) { check_rooms(30, 400); }

}  // namespace
}  // namespace rastersim::test
