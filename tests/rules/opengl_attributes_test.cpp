#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "model/pipeline/simulation.h"
#include "sim/pictures/color_target.h"
#include "tests/egl/renderer.h"
#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"
#include "tests/support/isolated.h"

// Each test also draws with affine interpolation, and must find that far outside its tolerance.
namespace rastersim::test {
namespace {

// Each side snaps the corners of its own cuts, which moves a cut triangle's attributes.
constexpr double kUvTolerance = 1e-5;
constexpr double kCutUvTolerance = 1e-3;

// In steps of 1/255. Each blend and the resolve round by half a step; OpenGL's target is float32.
constexpr double kColorTolerance = 2;

using Place = std::tuple<TriangleId, Pixel, Pixel>;

// Takes UVs at pixel centres from the edge unit's values, in a frame of one draw.
class UvRecorder : public Observer {
 public:
  UvRecorder(const Draw& draw, const FrameFormat& format) : draw_(draw), format_(format) {}

  void on_depth_results(std::span<const DepthResult> results) override {
    for (const DepthResult& result : results) {
      const Triangle& triangle = *result.triangle;
      const VertexIndices& vertices = draw_.geometry->triangles[triangle.tag.id];
      const TrianglePositions input = draw_.geometry->corners(vertices);
      triangle.tag.draw->clipper.clip(input, polygon_);
      const Interpolator interpolator(input, polygon_, triangle.tag.piece, triangle.swapped,
                                      draw_.state.interpolation);
      const Subpixel size = format_.pixel_size();
      for (LaneMask lanes = result.passed[0]; lanes != 0; lanes &= lanes - 1) {
        const Pixel x = lane_x(std::countr_zero(lanes));
        const Pixel y = lane_y(std::countr_zero(lanes));
        const Weights weights = interpolator.weights(
            triangle.step(result.origin, x * size + size / 2, y * size + size / 2));
        uvs[{triangle.tag.id, result.x + x, result.y + y}] =
            interpolate(draw_.geometry->uvs, vertices, weights);
      }
    }
  }

  std::map<Place, std::array<double, 2>> uvs;

 private:
  const Draw& draw_;
  FrameFormat format_;
  Polygon polygon_;
};

Draw painted(const Triangles& triangles, DrawState state, Random& random) {
  state.shading = Shading::kVertexColor;
  Draw draw = draw_of(triangles, state, Space::kClip);
  auto geometry = std::make_shared<Geometry>(*draw.geometry);
  const auto unit = [&] { return static_cast<float>(random.uniform()); };
  while (geometry->uvs.size() < geometry->positions.size()) {
    geometry->uvs.push_back({unit(), unit()});
    geometry->colors.push_back({unit(), unit(), unit(), 0.3F + 0.7F * unit()});
  }
  draw.geometry = geometry;
  return draw;
}

Frame affine(Frame frame) {
  for (Draw& draw : frame.passes[0].draws) draw.state.interpolation = Interpolation::kAffine;
  return frame;
}

void compare_uvs(const Triangles& triangles, const FrameFormat& format, double tolerance) {
  Random random(11);
  const Frame frame = frame_of({painted(triangles, {.depth_test = DepthTest::kAlways}, random)});
  const std::vector<egl::Fragment> theirs =
      egl::Renderer(frame, format, egl::Output::kFragments).fragments();
  ASSERT_GT(theirs.size(), 3000U);
  Simulation simulation(format, Machine());
  const auto worst_error = [&](const Frame& ours) {
    UvRecorder recorder(ours.passes[0].draws[0], format);
    simulation.run(ours, std::array<Observer*, 1>{&recorder});
    double worst = 0;
    std::size_t unmatched = 0;
    for (const egl::Fragment& fragment : theirs) {
      const auto found = recorder.uvs.find({fragment.triangle, fragment.x, fragment.y});
      if (found == recorder.uvs.end()) {
        ++unmatched;
        continue;
      }
      for (const int i : {0, 1})
        worst = std::max(worst, std::abs(found->second[i] - fragment.uv[i]));
    }
    EXPECT_LE(unmatched, theirs.size() / 1000);
    EXPECT_NEAR(recorder.uvs.size(), theirs.size(), theirs.size() / 1000.0);
    std::cout << "worst UV error " << worst << "\n";
    return worst;
  };
  EXPECT_LE(worst_error(frame), tolerance);
  EXPECT_GT(worst_error(affine(frame)), 10 * tolerance);
}

TEST(OpenGlAttributes, PerspectiveUvsAgree) {
  isolated([] {
    Random random(12);
    const FrameFormat format = format_of(128, 128);
    compare_uvs(cells(random, format, 0, 1), format, kUvTolerance);
  });
}

TEST(OpenGlAttributes, PerspectiveUvsAgreeOnWallsThatPassTheEye) {
  for (int seed = 0; seed < 4; ++seed) {
    isolated([seed] {
      Random random(seed);
      compare_uvs(room(random), format_of(128, 128), kCutUvTolerance);
    });
  }
}

// An opaque layer, then three blended ones that the depth test cuts into.
void compare_colors(int samples) {
  Random random(13);
  const FrameFormat format = format_of(128, 128, samples);
  std::vector<Draw> layers;
  for (int layer = 0; layer < 4; ++layer) {
    const DrawState state{.depth_write = layer == 0, .blend = layer > 0, .opacity = 0.9};
    layers.push_back(painted(cells(random, format, 0, layer == 0 ? 1 : 0.7), state, random));
  }
  const Frame frame = frame_of(layers);
  const std::vector<Color> theirs = egl::Renderer(frame, format, egl::Output::kColor).color();
  Simulation simulation(format, Machine());
  const auto worst_error = [&](const Frame& ours) {
    ColorTarget target(ours, format, Color{});
    simulation.run(ours, std::array<Observer*, 1>{&target});
    const std::vector<std::uint8_t> bytes = target.resolve().bytes;
    double worst = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      double sum = 0;
      for (int sample = 0; sample < samples; ++sample)
        sum += theirs[i / 3 * samples + sample][i % 3];
      worst = std::max(worst, std::abs(bytes[i] - 255 * sum / samples));
    }
    std::cout << "worst colour error " << worst << "\n";
    return worst;
  };
  EXPECT_LE(worst_error(frame), kColorTolerance);
  EXPECT_GT(worst_error(affine(frame)), 10 * kColorTolerance);

  Frame reordered = frame;
  std::swap(reordered.passes[0].draws[1], reordered.passes[0].draws[3]);
  EXPECT_GT(worst_error(reordered), 10 * kColorTolerance);
}

TEST(OpenGlAttributes, BlendedColorAgrees) {
  for (const int samples : {1, 4}) isolated([samples] { compare_colors(samples); });
}

}  // namespace
}  // namespace rastersim::test
