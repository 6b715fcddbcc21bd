#include <gmock/gmock.h>

#include <set>

#include "model/pipeline/simulation.h"
#include "sim/pictures/color_target.h"
#include "sim/pictures/depth_picture.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

using Rgb = std::array<int, 3>;

Image paint(Simulation& simulation, const Frame& frame, const FrameFormat& format) {
  ColorTarget target(frame, format, {0, 0, 0, 1});
  simulation.run(frame, std::array<Observer*, 1>{&target});
  return target.resolve();
}

Rgb pixel(const Image& image, Pixel x, Pixel y) {
  const std::uint8_t* const bytes = image.at(x, y);
  return {bytes[0], bytes[1], bytes[2]};
}

// With attributes that are functions of the position.
Draw textured(const Triangles& triangles, const DrawState& state,
              const std::function<Color(const Position&)>& color, float uv_per_pixel = 0) {
  Draw draw = draw_of(triangles, state);
  auto geometry = std::make_shared<Geometry>(*draw.geometry);
  for (const Position& p : geometry->positions) {
    geometry->colors.push_back(color(p));
    geometry->uvs.push_back({p.x * uv_per_pixel, p.y * uv_per_pixel});
  }
  draw.geometry = geometry;
  return draw;
}

Draw solid(const Triangles& triangles, const Color& color, DrawState state = {}) {
  state.shading = Shading::kVertexColor;
  Draw draw = draw_of(triangles, state);
  draw.color = color;
  return draw;
}

// Gives `body` a function that draws a 16x16 picture.
using Painter = std::function<Image(std::vector<Draw>)>;
void with_painter(int samples, const std::function<void(const Painter&)>& body) {
  isolated([&] {
    const FrameFormat format = format_of(16, 16, samples);
    Simulation simulation(format, {});
    body([&](std::vector<Draw> draws) {
      return paint(simulation, frame_of(std::move(draws)), format);
    });
  });
}

TEST(Pictures, BarycentricsShowTheWeightsOfTheInputVertices) {
  with_painter(1, [](const Painter& draw) {
    const DrawState state{.shading = Shading::kBarycentrics};
    const Image clockwise = draw({draw_of({flat(0.5, 0.5, 8.5, 0.5, 0.5, 8.5)}, state)});
    EXPECT_EQ(pixel(clockwise, 2, 4), (Rgb{64, 64, 128}));
    EXPECT_EQ(pixel(clockwise, 6, 6), (Rgb{0, 0, 0}));
    const Image swapped = draw({draw_of({flat(0.5, 0.5, 0.5, 8.5, 8.5, 0.5)}, state)});
    EXPECT_EQ(pixel(swapped, 2, 4), (Rgb{64, 128, 64}));
  });
}

TEST(Pictures, PerspectiveAndAffineDiffer) {
  with_painter(1, [](const Painter& draw) {
    // The first edge runs through the centres of row 7, and its midpoint is that of pixel 7.
    const Triangles triangle{{{{-0.9375, 0.0625, 0.5, 1}, {3.25, 0.25, 2, 4}, {0, -1, 0.5, 1}}}};
    DrawState state{.shading = Shading::kBarycentrics};
    EXPECT_EQ(pixel(draw({draw_of(triangle, state, Space::kClip)}), 7, 7), (Rgb{204, 51, 0}));
    state.interpolation = Interpolation::kAffine;
    EXPECT_NEAR(pixel(draw({draw_of(triangle, state, Space::kClip)}), 7, 7)[1], 127.5, 0.5);
  });
}

TEST(Pictures, CentroidKeepsAttributesInsideTheTriangle) {
  with_painter(4, [](const Painter& draw) {
    // Only sample 2 of pixel (4, 3) is covered. Red is 4 (u - 0.9), and shows a quarter of that.
    const auto ramp = [](const Position& p) { return Color{4 * (p.x / 4.25F - 0.9F), 0, 0, 1}; };
    const auto u_at_edge = [&](bool centroid) {
      const DrawState state{.shading = Shading::kVertexColor, .centroid = centroid};
      return pixel(draw({textured(rect(0, 0, 4.25, 8), state, ramp)}), 4, 3)[0] / 255.0 + 0.9;
    };
    EXPECT_NEAR(u_at_edge(false), 1.059, 0.003);
    EXPECT_NEAR(u_at_edge(true), 0.971, 0.003);
  });
}

TEST(Pictures, ResolveAveragesSamplesThatWereShadedOncePerPixel) {
  with_painter(4, [](const Painter& draw) {
    EXPECT_EQ(pixel(draw({solid(rect(0, 0, 4.5, 8), {1, 1, 1, 1})}), 4, 3), (Rgb{128, 128, 128}));
    // Shaded at each sample, this would give 0, 0, 1 and 1.
    const auto step = [](const Position& p) { return Color{(p.x - 4.5F) * 8 + 0.2F, 0, 0, 1}; };
    const Draw steep = textured(rect(0, 0, 16, 16), {.shading = Shading::kVertexColor}, step);
    EXPECT_EQ(pixel(draw({steep}), 4, 12)[0], 51);
  });
}

TEST(Pictures, BlendingFollowsSubmissionOrder) {
  with_painter(1, [](const Painter& draw) {
    const DrawState over{.depth_write = false, .blend = true, .opacity = 0.5};
    const Draw red = solid(rect(0, 0, 16, 16), {1, 0, 0, 1}, over);
    const Draw blue = solid(rect(0, 0, 16, 16), {0, 0, 1, 0.5}, over);
    EXPECT_EQ(pixel(draw({red, blue}), 5, 5), (Rgb{96, 0, 64}));
    EXPECT_EQ(pixel(draw({blue, red}), 5, 5), (Rgb{128, 0, 32}));
  });
}

TEST(Pictures, DiscardedPixelsShowWhatIsBehind) {
  with_painter(1, [](const Painter& draw) {
    const Image image =
        draw({solid(rect(0, 0, 16, 16, 0.25), {1, 0, 0, 1}, {.shader = Shader::kDiscards}),
              solid(rect(0, 0, 16, 16, 0.5), {0, 1, 0, 1})});
    EXPECT_EQ(pixel(image, 2, 3), (Rgb{255, 0, 0}));
    EXPECT_EQ(pixel(image, 3, 3), (Rgb{0, 255, 0}));
  });
}

TEST(Pictures, TheCheckerIsFilteredByDerivativesFromHelperLanes) {
  with_painter(1, [](const Painter& draw) {
    const auto checker = [&](const Triangles& triangles, float cells_per_pixel) {
      const auto white = [](const Position&) { return Color{1, 1, 1, 1}; };
      return draw(
          {textured(triangles, {.shading = Shading::kUvChecker}, white, cells_per_pixel / 8)});
    };
    const Image large = checker(rect(0, 0, 16, 16), 0.25);
    EXPECT_NEAR(pixel(large, 1, 1)[0], 229.5, 0.5);
    EXPECT_EQ(pixel(large, 5, 1)[0], 51);
    EXPECT_EQ(pixel(checker(rect(0, 0, 16, 16), 2), 5, 1)[0], 140);

    // A triangle over one pixel has three helper lanes, and must give what a large one does.
    const Triangles alone{flat(5, 1, 6.2, 1, 5, 2.2)};
    for (const float cells : {0.25F, 0.7F, 2.0F}) {
      EXPECT_EQ(pixel(checker(alone, cells), 5, 1),
                pixel(checker(rect(0, 0, 16, 16), cells), 5, 1));
    }
  });
}

TEST(Pictures, FacesWithoutNormalsAreLitByTheirSlopeOnEitherSide) {
  with_painter(1, [](const Painter& draw) {
    const auto green = [&](const TrianglePositions& triangle, Pixel y) {
      return pixel(draw({draw_of({triangle}, {}, Space::kClip)}), 8, y)[1];
    };
    const TrianglePositions floor{{{-2, -1, 0, 1}, {2, -1, 0, 1}, {0, -1, 7, 8}}};
    const TrianglePositions ceiling{{{-2, 1, 0, 1}, {2, 1, 0, 1}, {0, 1, 7, 8}}};
    EXPECT_GT(green(ceiling, 2), 20);
    EXPECT_GT(green(floor, 13), green(ceiling, 2) + 80);
    EXPECT_EQ(green({floor[0], floor[2], floor[1]}, 13), green(floor, 13));
  });
}

TEST(Pictures, NoMachineChangesAPixel) {
  for (int seed = 0; seed < 6; ++seed) {
    isolated([seed] {
      Random random(seed);
      const FrameFormat format = random_format(random);
      Simulation usual(format, {});
      Simulation other(format, random_machine(random, format));
      for (int i = 0; i < 4; ++i) {
        Frame frame = random_frame(random, format);
        for (Pass& pass : frame.passes) {
          for (Draw& draw : pass.draws) {
            draw.state.shading = static_cast<Shading>(random.between(0, 3));
            draw.state.centroid = random.chance(0.5);
            draw.state.blend = random.chance(0.5);
            draw.state.opacity = 0.6;
          }
        }
        EXPECT_TRUE(paint(usual, frame, format).bytes == paint(other, frame, format).bytes) << seed;
      }
    });
  }
}

TEST(DepthPicture, SpreadsCrowdedDepthsOverTheGreys) {
  const FrameFormat format = format_of(256, 1);
  std::vector<DepthCode> depth(256);
  for (int x = 0; x < 255; ++x) depth[x] = encode_depth(1 - 0.01 / (1 + x), format.depth_format);
  depth[255] = max_depth_code(format.depth_format);
  const std::vector<std::uint8_t> greys = depth_picture(depth, format, 1).bytes;
  EXPECT_EQ(greys[0], 255);
  EXPECT_GT(greys[254], 0);
  EXPECT_EQ(greys[255], 0);
  EXPECT_TRUE(std::ranges::is_sorted(greys, std::greater()));
  EXPECT_GT(std::set(greys.begin(), greys.end()).size(), 200);
}

TEST(DepthPicture, ShowsNearAsBrightUnderReverseZToo) {
  const std::vector<DepthCode> depth{900, 5, 0};
  EXPECT_THAT(depth_picture(depth, format_of(3, 1), 0).bytes, testing::ElementsAre(255, 40, 0));
  EXPECT_THAT(depth_picture(std::vector{7, 7}, format_of(2, 1), 1).bytes, testing::Each(255));
  EXPECT_THAT(depth_picture(std::vector{0, 0}, format_of(2, 1), 0).bytes, testing::Each(0));
}

}  // namespace
}  // namespace rastersim::test
