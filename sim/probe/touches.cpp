#include "sim/probe/touches.h"

namespace rastersim {
namespace {

bool touches(const golden::Triangle& triangle, const FrameFormat& format, Pixel x, Pixel y) {
  if (triangle.area() == 0 || !triangle.box().contains(x, y)) return false;
  for (int sample = 0; sample < format.samples; ++sample) {
    const golden::Point point = golden::sample_point(format, x, y, sample);
    if (std::ranges::min(triangle.edges(point)) >= 0) return true;
  }
  return false;
}

}  // namespace

std::vector<Touch> find_touches(const TriangleIndex& index, const FrameFormat& format, Pixel x,
                                Pixel y) {
  std::vector<Touch> found;
  Polygon polygon;
  TriangleId id = 0;
  for (int number = 0; number < std::ssize(index.draws()); ++number) {
    const Draw& draw = *index.draws()[number].draw;
    const Clipper clipper(format, draw.state, draw.geometry->space);
    DrawState unscissored = draw.state;
    unscissored.scissor.reset();
    for (const VertexIndices& vertices : draw.geometry->triangles) {
      const TrianglePositions input = draw.geometry->corners(vertices);
      clipper.clip(input, polygon);
      for (int piece = 0; piece < polygon.piece_count(); ++piece) {
        const golden::Triangle triangle(polygon.piece(piece), unscissored, format);
        if (!touches(triangle, format, x, y)) continue;
        found.push_back(
            {id, number, piece, polygon.piece_count(), triangle,
             Interpolator(input, polygon, piece, triangle.swapped(), draw.state.interpolation)});
      }
      ++id;
    }
  }
  return found;
}

}  // namespace rastersim
