#include <gtest/gtest.h>

#include "model/golden/renderer.h"
#include "tests/egl/renderer.h"
#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"
#include "tests/support/isolated.h"

// Compares each triangle's own list of samples, so no error can hide behind or cancel another.
namespace rastersim::test {
namespace {

constexpr int kBatch = 10'000;

// Returns how many samples are covered.
Count expect_same_coverage(const Frame& frame, const FrameFormat& format) {
  Rendering theirs;
  for (const egl::Fragment& f : egl::Renderer(frame, format, egl::Output::kFragments).fragments()) {
    for (int sample = 0; sample < format.samples; ++sample) {
      if ((f.samples >> sample & 1) != 0)
        theirs.passed.push_back({f.triangle, f.x, f.y, sample, 0});
    }
  }
  std::ranges::sort(theirs.passed);
  Rendering ours{render_everywhere(frame, format).passed, {}};
  for (PassedSample& sample : ours.passed) sample.depth = 0;
  expect_same(ours, theirs);
  return std::ssize(theirs.passed);
}

Count covered_ties(const Frame& frame, const FrameFormat& format) {
  Count ties = 0;
  golden::render(frame, format, [&](const golden::Fragment& f) {
    const auto edges = f.triangle.edges(golden::sample_point(format, f.x, f.y, f.sample));
    ties += std::ranges::min(edges) == 0 ? 1 : 0;
  });
  return ties;
}

// Every other batch comes from clip space, with a w of its own at each vertex.
void compare_batches(int samples, int triangles) {
  const FrameFormat format = format_of(256, 256, samples);
  Count covered = 0;
  Count ties = 0;
  for (int batch = 0; batch < triangles / kBatch && !testing::Test::HasFailure(); ++batch) {
    SCOPED_TRACE(testing::Message() << "batch " << batch);
    Random random(1000 * samples + batch);
    Triangles given = lattice_triangles(random, format, kBatch);
    const Space space = batch % 2 == 0 ? Space::kWindow : Space::kClip;
    for (TrianglePositions& triangle : given) {
      for (Position& p : triangle) {
        if (space == Space::kClip) p = to_clip(p, format, random.pick({0.25F, 1.0F, 8.0F}));
      }
    }
    const Frame frame = frame_of({draw_of(given, {.depth_test = DepthTest::kAlways}, space)});
    covered += expect_same_coverage(frame, format);
    ties += covered_ties(frame, format);
  }
  std::cout << covered << " samples covered, " << ties << " of them on an edge\n";
  EXPECT_GT(covered, 10 * triangles * samples);
  EXPECT_GT(ties, triangles / 10);
}

TEST(OpenGlCoverage, EqualOn100000Triangles) {
  isolated([] { compare_batches(1, 100'000); });
}

TEST(OpenGlCoverage, EqualAtFourSamples) {
  isolated([] { compare_batches(4, 20'000); });
}

TEST(SlowOpenGlCoverage, EqualAtFourSamplesOn100000Triangles) {
  isolated([] { compare_batches(4, 100'000); });
}

// The viewports have sides that are powers of two, so that float32 maps them exactly.
void compare_states() {
  const FrameFormat format = format_of(128, 128);
  Random random(8);
  for (const Cull cull : {Cull::kNone, Cull::kBack, Cull::kFront}) {
    for (const FrontFace front : {FrontFace::kCounterClockwise, FrontFace::kClockwise}) {
      for (const Box& viewport : {format.box(), Box{37, 11, 101, 43}, Box{-9, 80, 55, 144}}) {
        const DrawState state{.depth_test = DepthTest::kAlways,
                              .cull = cull,
                              .front_face = front,
                              .viewport = viewport,
                              .scissor = random.pick({format.box(), Box{21, 18, 90, 117}})};
        const FrameFormat inner = format_of(viewport.width(), viewport.height());
        Triangles triangles = lattice_triangles(random, inner, 300);
        for (TrianglePositions& triangle : triangles) {
          for (Position& p : triangle) p = to_clip(p, inner, 2);
        }
        const Frame frame = frame_of({draw_of(triangles, state, Space::kClip)});
        EXPECT_GT(expect_same_coverage(frame, format), 100);
      }
    }
  }
}

TEST(OpenGlCoverage, EqualUnderCullingFrontFaceViewportAndScissor) { isolated(compare_states); }

}  // namespace
}  // namespace rastersim::test
