#include "sim/workloads/builtin/hall.h"

#include <fmt/core.h>

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "sim/workloads/builtin/shapes.h"
#include "sim/workloads/palette.h"

namespace rastersim {
namespace {

constexpr double kPi = std::numbers::pi;

// The hall runs from behind the camera along -z. Lengths are in metres.
constexpr int kBays = 10;
constexpr double kBay = 4;
constexpr double kFront = 6;
constexpr double kBack = kFront - kBays * kBay;
constexpr double kNave = 4;  // From the axis to the columns.
constexpr double kWall = 7;
constexpr double kColumnHeight = 4.5;
constexpr double kWallHeight = 5.5;
constexpr Vector kKnotCentre{0, 2.9, -7};

constexpr Color kStone{1, 0.97F, 0.92F, 1};
constexpr Color kSlate{0.24F, 0.30F, 0.40F, 1};
constexpr Color kBrick{1, 0.68F, 0.52F, 1};

Color mix(const Color& from, const Color& to, double share) {
  Color color{};
  for (int i = 0; i < 4; ++i) color[i] = static_cast<float>(from[i] + (to[i] - from[i]) * share);
  return color;
}

Transform at(double x, double y, double z) { return glm::translate(Transform(1), {x, y, z}); }

// On both sides of the nave, in each bay.
std::vector<Transform> in_pairs(double x, double y, double offset) {
  std::vector<Transform> places;
  for (int bay = 0; bay < kBays; ++bay) {
    for (const double side : {-x, x}) places.push_back(at(side, y, kFront - kBay * bay - offset));
  }
  return places;
}

Mesh sky() {
  const auto backdrop = [](double u, double v) {
    return Vector(600 * (u - 0.5), 160 * v - 20, -60);
  };
  return tessellate(backdrop, 2, 8, [](double, double v) {
    return mix({1, 0.95F, 0.85F, 1}, {0.30F, 0.58F, 1, 1}, std::min(1.0, 2.2 * v));
  });
}

Mesh walls() {
  const Vector length(0, 0, kBack - kFront);
  const Vector height(0, kWallHeight, 0);
  Mesh mesh = panel({-kWall, 0, kFront}, length, height);
  append(mesh, panel({kWall, 0, kBack}, -length, height));
  append(mesh, panel({-kWall, 0, kBack}, {2 * kWall, 0, 0}, height));
  return mesh;
}

Mesh floor_tiles() {
  Mesh mesh;
  for (int row = 0; row < kBays * kBay; ++row) {
    for (int column = 0; column < 2 * kWall; ++column) {
      Mesh tile = panel({column - kWall, 0, kFront - row}, {1, 0, 0}, {0, 0, -1});
      tile.colors.assign(tile.positions.size(), (row + column) % 2 == 0 ? kStone : kSlate);
      append(mesh, tile);
    }
  }
  return mesh;
}

Mesh column() {
  const auto fluted = [](double u, double v) {
    return std::array{0.40 - 0.08 * v * v + 0.018 * std::cos(24 * kPi * u), v * kColumnHeight};
  };
  Mesh mesh = tessellate(lathe(fluted), 48, 6);
  for (const double height : {0.38, kColumnHeight - 0.36}) {
    const auto ring = [height](double, double v) {
      return std::array{0.36 + 0.16 * std::sin(kPi * v), height - 0.1 * std::cos(kPi * v)};
    };
    append(mesh, tessellate(lathe(ring), 24, 6));
  }
  append(mesh, block({-0.56, 0, -0.56}, {0.56, 0.28, 0.56}));
  append(mesh, block({-0.52, kColumnHeight - 0.26, -0.52}, {0.52, kColumnHeight, 0.52}));
  return mesh;
}

// A half circle over the origin, in the plane of `span` and y.
Mesh arch(const Vector& span, double radius) {
  const auto curve = [span](double t) {
    return span * std::cos(kPi * t) + Vector(0, glm::length(span) * std::sin(kPi * t), 0);
  };
  return tessellate(tube(curve, radius, glm::cross(span, Vector(0, 1, 0))), 12, 32);
}

Mesh knot() {
  const auto curve = [](double t) {
    const double reach = 1.25 + 0.55 * std::cos(10 * kPi * t);
    return Vector(reach * std::sin(4 * kPi * t), reach * std::cos(4 * kPi * t),
                  0.6 * std::sin(10 * kPi * t));
  };
  return tessellate(tube(curve, 0.24, {0, 0, 1}), 28, 560, [](double, double v) {
    constexpr std::array kHues{3, 1, 5, 2, 6, 0, 4, 3, 3};
    const auto stop = static_cast<int>(7 * v);
    return mix(palette(kHues[stop]), palette(kHues[stop + 1]), 7 * v - stop);
  });
}

Mesh ball(double radius, int columns) {
  const auto round = [radius](double, double v) {
    return std::array{radius * std::sin(kPi * v), radius * (1 - std::cos(kPi * v))};
  };
  return tessellate(lathe(round), columns, columns / 2);
}

Mesh banner() {
  const auto cloth = [](double u, double v) {
    return Vector(1.1 * (u - 0.5), 2.6 * (v - 1) + 0.5 * (1 - v) * std::abs(2 * u - 1),
                  0.12 * (1.2 - v) * std::sin(4 * kPi * u + 3 * v));
  };
  return tessellate(cloth, 16, 12);
}

}  // namespace

Model builtin_hall() {
  Model hall;
  hall.camera =
      Camera{{1.7, 1.8, 1.5}, {-0.2, 0.13, -1}, {0, 1, 0}, glm::radians(58.0), 0, 0.1, 200};
  const auto add = [&](std::string name, const std::shared_ptr<const Mesh>& mesh, Material material,
                       std::vector<Transform> places = {Transform(1)}) {
    hall.parts.push_back({std::move(name), mesh, material, std::move(places)});
  };

  // The large surfaces come first, so that what follows draws over them.
  add("sky", share(sky()), {});
  add("walls", share(walls()), {kBrick});
  add("floor", share(floor_tiles()), {});
  add("dais", share(block({-1.5, 0, -1.5}, {1.5, 0.45, 1.5})), {kBrick}, {at(0, 0, kKnotCentre.z)});
  add("knot", share(knot()), {}, {at(kKnotCentre.x, kKnotCentre.y, kKnotCentre.z)});
  add("columns", share(column()), {kStone}, in_pairs(kNave, 0, 0));
  add("arcade", share(arch({0, 0, kBay / 2}, 0.26)), {kStone},
      in_pairs(kNave, kColumnHeight, kBay / 2));

  const auto rib = share(arch({kNave, 0, 0}, 0.22));
  const auto cloth = share(banner());
  const auto orb = share(ball(0.42, 32));
  for (int bay = 0; bay < kBays; ++bay) {
    const double z = kFront - kBay * bay;
    add(fmt::format("rib {}", bay), rib, {kStone}, {at(0, kColumnHeight, z)});
    add(fmt::format("banners {}", bay), cloth, {palette(bay), true},
        {at(-2.5, 7.5, z), at(2.5, 7.5, z)});
    add(fmt::format("orbs {}", bay), orb, {palette(bay + 3)},
        {at(-2.7, 0, z - 1.5), at(2.7, 0, z - 1.5)});
  }
  return hall;
}

}  // namespace rastersim
