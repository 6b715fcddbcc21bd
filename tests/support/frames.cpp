#include "tests/support/frames.h"

#include <cmath>

#include "model/core/errors.h"

namespace rastersim::test {
namespace {

template <class Enum>
Enum any(Random& random, int count) {
  return static_cast<Enum>(random.between(0, count - 1));
}

TrianglePositions random_triangle(Random& random, const FrameFormat& format, Space space) {
  const double reach = random.pick({1.5, 4.0, 12.0, 50.0, 300.0, 1e6});
  const double x = random.uniform(0, format.width);
  const double y = random.uniform(0, format.height);
  const bool on_lattice = random.chance(0.3);
  const double level = random.chance(0.3) ? random.pick({0.0, 0.25, 0.5, 1.0}) : random.uniform();
  const double tilt = random.pick({0.0, 1e-6, 0.02, 0.8});
  TrianglePositions triangle{};
  for (Position& vertex : triangle) {
    const auto near = [&](double centre) {
      const double value = centre + random.uniform(-reach, reach);
      return on_lattice ? std::round(value * 2) / 2 : value;
    };
    std::array<double, 4> p{near(x), near(y), level + random.uniform(-tilt, tilt), 1};
    if (space == Space::kClip) {
      const double w = random.chance(0.05) ? random.uniform(-1, 0.1) : random.uniform(0.5, 4);
      p = {(2 * p[0] / format.width - 1) * w, (1 - 2 * p[1] / format.height) * w, p[2] * w, w};
    }
    vertex = {static_cast<float>(p[0]), static_cast<float>(p[1]), static_cast<float>(p[2]),
              static_cast<float>(p[3])};
  }
  return triangle;
}

Machine any_machine(Random& random) {
  const auto size = [&](int min_latency = 1) {
    return StageSize{min_latency + random.pick({0, 0, 1, 4}), random.pick({2, 2, 3, 16})};
  };
  const auto rate = [&] { return random.pick({1, 1, 1, 2, 3}); };
  const auto coin = [&] { return random.chance(0.5); };
  Machine m;
  m.mode = random.chance(0.25) ? PipelineMode::kTiled : PipelineMode::kImmediate;
  m.clock_mhz = random.pick({1000, 333, 2500});
  m.clip = {rate(), random.pick({0, 1, 16}), size()};
  m.tiler = {random.pick({1, 48, 192}), random.pick({1, 4}), random.pick({1, 8, 64}), coin(),
             size()};
  m.setup = {rate(), rate(), rate(), random.pick({1, 4, 16}), coin(), size(2)};
  m.engines = {random.pick({1, 1, 2, 3, 12, 16}), random.pick({8, 16, 32, 64}),
               any<BinPattern>(random, 4), random.pick({2, 3, 16})};
  m.walker.traversal = random.pick({"hierarchical", "hierarchical", "bbox", "scanline"});
  m.walker.tiles =
      random.pick<std::vector<Pixel>>({{32, 8}, {8}, {64, 16, 4}, {16, 2}, {256, 32}, {16, 8, 4}});
  m.walker.tests_per_cycle = random.pick({1, 1, 4});
  m.walker.order = any<TileOrder>(random, 2);
  m.walker.short_path = coin();
  m.walker.size = size();
  m.hiz = {random.chance(0.8), random.pick({1, 4, 200}), size()};
  m.edge = {any<Stamps>(random, 4), random.pick({1, 1, 2, 4}), random.pick({1, 2, 16}), size(2)};
  m.quad = {random.pick({1, 2, 3, 4, 16}), size()};
  m.early_z = {random.pick({1, 4, 16}), size()};
  m.zcache = {random.pick({1, 4, 64}),
              random.pick({1, 2, 4}),
              random.pick({1, 4, 64}),
              random.chance(0.7),
              coin(),
              coin(),
              random.pick({0, 8})};
  m.memory = {random.pick({0, 7, 100}), random.pick({1, 3, 8}), random.pick({4, 32, 256})};
  m.shader = {random.pick({1, 3, 8, 16}), random.pick({1, 4, 32}), random.pick({1, 32, 300}),
              random.pick({1, 8, 16, 256}), random.pick({1, 16})};
  return m;
}

}  // namespace

FrameFormat format_of(Pixel width, Pixel height, int samples) {
  return {.width = width, .height = height, .samples = samples};
}

TrianglePositions flat(float x0, float y0, float x1, float y1, float x2, float y2, float z) {
  return {Position{x0, y0, z, 1}, Position{x1, y1, z, 1}, Position{x2, y2, z, 1}};
}

Triangles rect(float x0, float y0, float x1, float y1, float z) {
  return {flat(x0, y0, x1, y0, x1, y1, z), flat(x0, y0, x1, y1, x0, y1, z)};
}

Draw draw_of(const Triangles& triangles, const DrawState& state, Space space) {
  auto geometry = std::make_shared<Geometry>();
  geometry->space = space;
  for (const TrianglePositions& triangle : triangles) {
    const auto first = static_cast<std::uint32_t>(geometry->positions.size());
    geometry->positions.insert(geometry->positions.end(), triangle.begin(), triangle.end());
    geometry->triangles.push_back({first, first + 1, first + 2});
  }
  return {.name = "draw", .state = state, .geometry = std::move(geometry)};
}

Frame frame_of(std::vector<Draw> draws, double clear_depth) {
  return {{Pass{clear_depth, std::move(draws)}}};
}

FrameFormat random_format(Random& random) {
  return {random.between(1, 100),      random.between(1, 80), random.pick({1, 1, 1, 2, 4, 8, 16}),
          any<DepthFormat>(random, 3), random.between(4, 8),  random.pick({8, 12, 18, 18})};
}

DrawState random_state(Random& random, const FrameFormat& format) {
  const auto box = [&] {
    const Pixel x = random.between(-4, format.width / 2);
    const Pixel y = random.between(-4, format.height / 2);
    return Box{x, y, x + random.between(0, format.width), y + random.between(0, format.height)};
  };
  DrawState state;
  if (random.chance(0.6)) state.depth_test = any<DepthTest>(random, 8);
  state.depth_write = random.chance(0.8);
  state.depth_clamp = random.chance(0.2);
  if (random.chance(0.2)) state.depth_bias = random.pick({-3.0, 0.5, 1000.0, -1e8});
  if (random.chance(0.2)) state.slope_bias = random.pick({-1.0, 2.5, 1e6});
  if (random.chance(0.3)) state.cull = any<Cull>(random, 4);
  state.front_face = any<FrontFace>(random, 2);
  state.clip_z = any<ClipZ>(random, 2);
  if (random.chance(0.15)) state.viewport = box();
  if (random.chance(0.15)) state.scissor = box();
  if (random.chance(0.4)) state.shader = any<Shader>(random, 3);
  state.discard_pattern = any<DiscardPattern>(random, 3);
  state.depth_offset = random.pick({-0.25, 0.0, 0.125});
  state.attributes = random.pick({0, 4, 13});
  state.cycles_per_quad = random.pick({1, 1, 7});
  return state;
}

Frame random_frame(Random& random, const FrameFormat& format) {
  Frame frame;
  frame.passes.resize(random.pick({1, 1, 2}));
  for (Pass& pass : frame.passes) {
    pass.clear_depth = random.pick({1.0, 1.0, 0.5, 0.0});
    for (int draws = random.between(1, 6); draws > 0; --draws) {
      const Space space = any<Space>(random, 2);
      Triangles triangles(random.between(0, 40));
      for (TrianglePositions& triangle : triangles)
        triangle = random_triangle(random, format, space);
      pass.draws.push_back(draw_of(triangles, random_state(random, format), space));
      // The same triangles again make the ties that EQUAL and its kin need.
      if (random.chance(0.3)) {
        Draw again = pass.draws.back();
        again.state.depth_test = any<DepthTest>(random, 8);
        pass.draws.push_back(again);
      }
    }
  }
  return frame;
}

Machine random_machine(Random& random, const FrameFormat& format) {
  for (;;) {
    Machine machine = any_machine(random);
    try {
      machine.validate(format);
      return machine;
    } catch (const InputError&) {
      continue;
    }
  }
}

}  // namespace rastersim::test
