#pragma once

#include "model/core/random.h"
#include "tb/verify/stimulus/stimulus.h"

namespace rastersim::verify {

enum class Shape : std::uint8_t {
  kSmall,      // About as large as the box.
  kTiny,       // About a pixel: it may miss every sample.
  kAnySize,    // Each coordinate has a scale of its own.
  kTie,        // An edge passes through a sample, or through a corner of a tile.
  kNearTie,    // An edge's value is 1 or -1 there.
  kOnVertex,   // A vertex lies there.
  kSliver,     // Long, and at most a pixel wide.
  kGuardBand,  // Vertices on the guard band.
  kWidest,     // Vertices at its corners, and the box at a corner of the frame.
  kFlat,       // The area is zero or nearly.
};
inline constexpr int kShapeCount = 10;

// Draws random probes that a block may be given. Their traffic is left plain.
class ShapeSource {
 public:
  ShapeSource(const FrameFormat& format, const Reach& reach, Random& random)
      : format_(format), reach_(reach), random_(random), limit_(coordinate_limit(format)) {}

  Probe draw(Shape shape);

 private:
  using Point = golden::Point;
  using Vertices = std::array<Point, 3>;

  Box draw_box(bool at_frame_corner);
  Point draw_target(const Box& box);
  Vertices draw_vertices(Shape shape, Point target, const Box& box);
  Vertices tie(Point target);
  Vertices near_tie(Point target);
  Vertices sliver(Point target);
  Vertices flat(Point target);

  std::int64_t any_scale(std::int64_t most);
  Point direction();
  Point around(Point centre, std::int64_t radius);
  Point anywhere(Point centre);
  Point along(Point from, Point step);
  Point clamped(Point point) const;

  FrameFormat format_;
  const Reach& reach_;
  Random& random_;
  std::int64_t limit_;
};

}  // namespace rastersim::verify
