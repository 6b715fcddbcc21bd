#include "sim/workloads/generators.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "model/core/random.h"

namespace rastersim {
namespace {

using Offset = std::array<double, 2>;

Position window_position(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), 1};
}

float stored_depth(double depth, const WorkloadSettings& settings) {
  return static_cast<float>(settings.camera.reverse_z ? 1 - depth : depth);
}

// By rejection, because sine and cosine differ between hosts and square roots do not.
Offset random_direction(Random& random) {
  while (true) {
    const double x = random.uniform(-1, 1);
    const double y = random.uniform(-1, 1);
    const double length = std::sqrt(x * x + y * y);
    if (length <= 1 && length > 1e-3) return {x / length, y / length};
  }
}

// Moves the corners to a random place in 0..size on one axis. If they are wider, they span it.
void place(std::array<Offset, 3>& corners, int axis, double size, Random& random) {
  const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
  const double shift = random.uniform(-low, size - high);
  for (Offset& corner : corners) corner[axis] += shift;
}

Geometry random_triangles(const FrameFormat& format, const WorkloadSettings& settings) {
  const GeneratorSettings& shape = settings.generator;
  const double side = std::sqrt(4 * shape.area / std::numbers::sqrt3);
  const double half_base = side / 2 / std::sqrt(shape.aspect);
  const double height = shape.area / half_base;
  const std::array<Offset, 3> upright{{{-half_base, 0}, {half_base, 0}, {0, -height}}};

  Geometry out;
  out.space = Space::kWindow;
  out.positions.reserve(3 * static_cast<std::size_t>(shape.triangles));
  out.triangles.reserve(shape.triangles);
  Random random(settings.seed);
  for (std::uint32_t first = 0; std::ssize(out.triangles) < shape.triangles; first += 3) {
    const auto [cosine, sine] = random_direction(random);
    std::array<Offset, 3> corners = upright;
    for (auto& [x, y] : corners) {
      y = sine * std::exchange(x, cosine * x - sine * y) + cosine * y;
    }
    place(corners, 0, format.width, random);
    place(corners, 1, format.height, random);
    const float z = stored_depth(random.uniform(0.01, 0.99), settings);
    for (const auto& [x, y] : corners) out.positions.push_back(window_position(x, y, z));
    out.triangles.push_back({first, first + 1, first + 2});
  }

  if (settings.order == DrawOrder::kShuffled) random.shuffle(out.triangles);
  if (settings.order == DrawOrder::kFrontToBack || settings.order == DrawOrder::kBackToFront) {
    const bool rising = (settings.order == DrawOrder::kFrontToBack) != settings.camera.reverse_z;
    // Sorted as records, so that the pipeline still reads its vertices in order.
    std::vector<TrianglePositions> sorted;
    sorted.reserve(out.triangles.size());
    for (const VertexIndices& triangle : out.triangles) sorted.push_back(out.corners(triangle));
    std::ranges::stable_sort(sorted, {},
                             [rising](const auto& t) { return rising ? t[0].z : -t[0].z; });
    out.positions.clear();
    for (const auto& t : sorted) out.positions.insert(out.positions.end(), t.begin(), t.end());
  }
  return out;
}

// Rows of two-triangle cells from the top left. The last ones may reach past the frame.
Geometry grid(const FrameFormat& format, Pixel cell_width, Pixel cell_height, float z) {
  const auto columns = static_cast<std::uint32_t>(divide_up(format.width, cell_width));
  const auto rows = static_cast<std::uint32_t>(divide_up(format.height, cell_height));
  Geometry out;
  out.space = Space::kWindow;
  out.positions.reserve(std::size_t{columns + 1} * (rows + 1));
  out.triangles.reserve(std::size_t{2} * columns * rows);
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const auto top = static_cast<std::uint32_t>(out.positions.size());
      const std::uint32_t bottom = top + columns + 1;
      out.positions.push_back(window_position(column * cell_width, row * cell_height, z));
      if (row == rows || column == columns) continue;
      out.triangles.push_back({top, bottom, bottom + 1});
      out.triangles.push_back({top, bottom + 1, top + 1});
    }
  }
  return out;
}

}  // namespace

std::optional<Generator> generator_named(std::string_view name) {
  if (name == "gen:random") return Generator::kRandom;
  if (name == "gen:grid") return Generator::kGrid;
  if (name == "gen:layers") return Generator::kLayers;
  return std::nullopt;
}

Load generated_load(Generator generator, const FrameFormat& format,
                    const GeneratorSettings& settings) {
  if (generator == Generator::kRandom) {
    return {settings.triangles, Count{3} * settings.triangles, 1};
  }
  if (generator == Generator::kLayers) {
    return {2 * settings.layers, 4 * settings.layers, settings.layers};
  }
  const Count columns = divide_up(format.width, settings.cell);
  const Count rows = divide_up(format.height, settings.cell);
  return {2 * columns * rows, (columns + 1) * (rows + 1), 1};
}

std::vector<Geometry> generate(Generator generator, const FrameFormat& format,
                               const WorkloadSettings& settings) {
  const GeneratorSettings& shape = settings.generator;
  std::vector<Geometry> draws;
  if (generator == Generator::kRandom) {
    draws.push_back(random_triangles(format, settings));
  } else if (generator == Generator::kGrid) {
    draws.push_back(grid(format, shape.cell, shape.cell, 0.5F));
  } else {
    for (int layer = shape.layers; layer > 0; --layer) {
      const float z = stored_depth(layer / (shape.layers + 1.0), settings);
      draws.push_back(grid(format, format.width, format.height, z));
    }
  }
  return draws;
}

}  // namespace rastersim
