#pragma once

#include <array>
#include <cstdint>

#include "model/core/clipper.h"

// The specification: direct evaluation in wide integers, with no tiles and no time. It shares no
// edge, fill-rule or depth arithmetic with the pipeline, on purpose.
namespace rastersim::golden {

// In subpixels, from the frame's top-left corner, y down.
struct Point {
  std::int64_t x;
  std::int64_t y;
};

// Positive to the right of a -> b, as seen on the screen.
inline EdgeValue edge_function(Point a, Point b, Point p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// For the edges of a clockwise triangle.
inline bool is_left_edge(Point a, Point b) { return b.y < a.y; }
inline bool is_top_edge(Point a, Point b) { return b.y == a.y && b.x > a.x; }

inline bool inside_edge(Point a, Point b, Point p) {
  const EdgeValue e = edge_function(a, b, p);
  return e > 0 || (e == 0 && (is_left_edge(a, b) || is_top_edge(a, b)));
}

Point sample_point(const FrameFormat& format, Pixel x, Pixel y, int sample);

// A snapped triangle, turned clockwise by swapping v1 and v2 if need be.
class Triangle {
 public:
  Triangle(const WindowTriangle& window, const DrawState& state, const FrameFormat& format);

  const std::array<Point, 3>& vertices() const { return v_; }
  bool swapped() const { return swapped_; }
  EdgeValue area() const { return area_; }  // Twice the area; never negative.
  bool culled() const { return culled_; }   // For its facing, or for zero area.
  const Box& box() const { return box_; }   // Holds every pixel that it may cover.

  // E12, E20 and E01: each vertex's barycentric weight times area().
  std::array<EdgeValue, 3> edges(Point p) const {
    return {edge_function(v_[1], v_[2], p), edge_function(v_[2], v_[0], p),
            edge_function(v_[0], v_[1], p)};
  }

  bool covers(Point p) const {
    return inside_edge(v_[1], v_[2], p) && inside_edge(v_[2], v_[0], p) &&
           inside_edge(v_[0], v_[1], p);
  }

 private:
  std::array<Point, 3> v_{};
  bool swapped_;
  EdgeValue area_;
  bool culled_;
  Box box_;
};

}  // namespace rastersim::golden
