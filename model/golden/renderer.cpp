#include "model/golden/renderer.h"

#include "model/golden/depth.h"

namespace rastersim::golden {
namespace {

struct Target {
  const FrameFormat& format;
  const FragmentVisitor& visit;
  std::vector<DepthCode> depth;

  DepthCode& stored(Pixel x, Pixel y, int sample) {
    return depth[(Count{y} * format.width + x) * format.samples + sample];
  }
};

void draw_piece(const Draw& draw, TriangleId id, int piece, const WindowTriangle& window,
                Target& target) {
  const FrameFormat& format = target.format;
  const DrawState& state = draw.state;
  const Triangle triangle(window, state, format);
  const Box box = triangle.box();
  if (triangle.culled() || box.empty()) return;
  const Depth depth(triangle, window, state, format);
  const Subpixel pixel_size = format.pixel_size();

  for (Pixel y = box.y0; y < box.y1; ++y) {
    for (int sample = 0; sample < format.samples; ++sample) {
      Point point = sample_point(format, box.x0, y, sample);
      for (Pixel x = box.x0; x < box.x1; ++x, point.x += pixel_size) {
        if (!triangle.covers(point)) continue;
        const DepthCode z = state.shaded_depth(depth.at(point), format.depth_format);
        DepthCode& stored = target.stored(x, y, sample);
        Outcome outcome = Outcome::kDiscarded;
        if (!state.discards(x, y)) {
          outcome = depth_passes(state.depth_test, z, stored) ? Outcome::kPassed : Outcome::kFailed;
        }
        target.visit({draw, triangle, id, piece, x, y, sample, z, stored, outcome});
        if (outcome == Outcome::kPassed && state.depth_write) stored = z;
      }
    }
  }
}

}  // namespace

std::vector<DepthCode> render(const Frame& frame, const FrameFormat& format,
                              const FragmentVisitor& visit) {
  Target target{format, visit, {}};
  TriangleId id = 0;
  Polygon polygon;
  for (const Pass& pass : frame.passes) {
    target.depth.assign(format.sample_count(), encode_depth(pass.clear_depth, format.depth_format));
    for (const Draw& draw : pass.draws) {
      const Clipper clipper(format, draw.state, draw.geometry->space);
      for (const VertexIndices& triangle : draw.geometry->triangles) {
        clipper.clip(draw.geometry->corners(triangle), polygon);
        for (int piece = 0; piece < polygon.piece_count(); ++piece) {
          draw_piece(draw, id, piece, polygon.piece(piece), target);
        }
        ++id;
      }
    }
  }
  return std::move(target.depth);
}

}  // namespace rastersim::golden
