#include "sim/pictures/surface.h"

#include <cmath>

namespace rastersim {
namespace {

using Vector = std::array<double, 3>;

constexpr double kCheckerCells = 8;  // In a unit of u or v.

double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// The projection is not known here, so view space is rebuilt with a field of view of 60 degrees,
// or as a box that is as deep as it is tall. That is near enough for lighting.
Vector face_normal(const TrianglePositions& corners, const FrameFormat& format) {
  constexpr double kTan30 = 0.57735;
  const double aspect = 1.0 * format.width / format.height;
  const bool perspective = corners[0].w != corners[1].w || corners[0].w != corners[2].w;
  const auto view = [&](const Position& p) -> Vector {
    if (perspective) return {p.x * aspect * kTan30, p.y * kTan30, -p.w};
    return {p.x * aspect, p.y, -2.0 * p.z};
  };
  const Vector origin = view(corners[0]);
  Vector a = view(corners[1]);
  Vector b = view(corners[2]);
  for (int i = 0; i < 3; ++i) {
    a[i] -= origin[i];
    b[i] -= origin[i];
  }
  const Vector n{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  const bool away = perspective ? dot(n, origin) > 0 : n[2] < 0;
  return away ? Vector{-n[0], -n[1], -n[2]} : n;
}

// Triangles in window space have no shape to show, so each is tilted to stand out from the next.
Vector facet_normal(const VertexIndices& vertices) {
  const std::uint32_t bits = (vertices[0] + vertices[1] + vertices[2]) * 0x9E37'79B1U;
  return {(bits >> 24) / 255.0 - 0.5, (bits >> 16 & 0xFF) / 255.0 - 0.5, 0.6};
}

// A warm key light over the viewer's left shoulder, a cool fill from the right, and a sky.
std::array<float, 3> light_on(const Vector& normal, double side) {
  const double length = std::sqrt(dot(normal, normal));
  const double scale = side / length;
  const Vector n = length > 0 ? Vector{normal[0] * scale, normal[1] * scale, normal[2] * scale}
                              : Vector{0, 0, 1};
  const double key = std::max(0.0, dot(n, {-0.45, 0.65, 0.61}));
  const double fill = std::max(0.0, dot(n, {0.83, -0.12, 0.54}));
  const double sky = 0.22 + 0.08 * n[1];
  return {static_cast<float>(sky + 0.66 * key + 0.26 * fill),
          static_cast<float>(sky + 0.61 * key + 0.31 * fill),
          static_cast<float>(sky + 0.52 * key + 0.39 * fill)};
}

// The mean, over `width` around `at`, of a wave that is 1 in even cells and -1 in odd ones.
double filtered_square_wave(double at, double width) {
  const auto integral = [](double t) { return 1 - std::abs(t - 2 * std::floor(t / 2) - 1); };
  width = std::max(width, 1e-6);
  const double mean = (integral(at + width / 2) - integral(at - width / 2)) / width;
  return std::isfinite(mean) ? mean : 0;
}

}  // namespace

Surface::Surface(const Draw& draw, const VertexIndices& vertices, const FrameFormat& format)
    : draw_(&draw), geometry_(draw.geometry.get()), vertices_(vertices) {
  const Shading shading = draw.state.shading;
  const bool lit = shading == Shading::kLit;
  const auto constant = [&](const auto& attribute) {
    return attribute.empty() || (attribute[vertices[0]] == attribute[vertices[1]] &&
                                 attribute[vertices[0]] == attribute[vertices[2]]);
  };
  uniform_ = constant(geometry_->colors) &&
             (shading == Shading::kVertexColor || (lit && constant(geometry_->normals)));
  if (!lit) return;
  face_normal_ = geometry_->space == Space::kWindow
                     ? facet_normal(vertices)
                     : face_normal(geometry_->corners(vertices), format);
  if (geometry_->normals.empty()) face_light_ = light_on(face_normal_, 1);
}

Color Surface::shade(const std::array<Weights, 4>& quad, int lane) const {
  const Weights& weights = quad[lane];
  Color color = base_color(weights);
  switch (draw_->state.shading) {
    case Shading::kLit: {
      const Light lighting = light(weights);
      for (int i = 0; i < 3; ++i) color[i] *= lighting[i];
      break;
    }
    case Shading::kBarycentrics:
      for (int i = 0; i < 3; ++i) color[i] = static_cast<float>(weights[i]);
      break;
    case Shading::kUvChecker:
      std::fill_n(color.begin(), 3, checker(quad, lane));
      break;
    case Shading::kVertexColor:
      break;
  }
  return color;
}

std::array<double, 2> Surface::uv(const Weights& weights) const {
  if (geometry_->uvs.empty()) return {weights[1], weights[2]};
  return interpolate(geometry_->uvs, vertices_, weights);
}

Color Surface::base_color(const Weights& weights) const {
  Color color = draw_->color;
  color[3] *= static_cast<float>(draw_->state.opacity);
  if (geometry_->colors.empty()) return color;
  const std::array<double, 4> vertex = interpolate(geometry_->colors, vertices_, weights);
  for (int i = 0; i < 4; ++i) color[i] *= static_cast<float>(vertex[i]);
  return color;
}

// Box-filtered over the pixel's footprint, which the differences across the quad give.
float Surface::checker(const std::array<Weights, 4>& quad, int lane) const {
  const std::array<double, 2> here = uv(quad[lane]);
  const std::array<double, 2> beside = uv(quad[lane ^ 1]);
  const std::array<double, 2> below = uv(quad[lane ^ 2]);
  double product = 1;
  for (int i = 0; i < 2; ++i) {
    const double width = std::max(std::abs(beside[i] - here[i]), std::abs(below[i] - here[i]));
    product *= filtered_square_wave(here[i] * kCheckerCells, width * kCheckerCells);
  }
  return static_cast<float>(0.55 + 0.35 * product);
}

// Both sides are lit: normals that point away from the side in view are turned round.
Surface::Light Surface::light(const Weights& weights) const {
  if (geometry_->normals.empty()) return face_light_;
  const Vector normal = interpolate(geometry_->normals, vertices_, weights);
  return light_on(normal, dot(normal, face_normal_) < 0 ? -1 : 1);
}

}  // namespace rastersim
