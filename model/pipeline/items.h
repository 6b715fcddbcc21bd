#pragma once

#include <array>
#include <cstdint>

#include "model/pipeline/depth/depth_plane.h"
#include "model/pipeline/draw_context.h"
#include "model/pipeline/lanes.h"

// What travels on each link. An item, and all it points to but the draw and the counters, is valid
// only during the call that offers it. A stage that holds an item copies it and its triangle.
namespace rastersim {

// Into clip.
struct InputTriangle {
  DrawContext* draw;
  TriangleId id;
  TrianglePositions positions;
};

struct TriangleTag {
  DrawContext* draw;
  TriangleId id;
  int piece;      // Of the clipper's fan.
  Cycle entered;  // When clip began on it.
};

// From clip, or from the tiler, to setup.
struct ScreenTriangle {
  TriangleTag tag;
  WindowTriangle vertices;
  Box bounds;  // The pixels that it may touch.
};

// E12, E20 and E01 of the clockwise triangle, without the fill rule's bias.
using EdgeValues = std::array<EdgeValue, 3>;

// A sample is inside if E + bias >= 0.
struct Edge {
  Subpixel a;  // dE/dx, which is minus the edge's dy.
  Subpixel b;  // dE/dy, which is the edge's dx.
  int bias;    // 0 on a top or left edge, else -1.

  bool operator==(const Edge&) const = default;
};

// What setup works out. The stages after it pass a pointer.
struct Triangle {
  TriangleTag tag;
  Funnel* counts;  // Its draw's, in the engine that has it.
  std::array<Edge, 3> edges;
  bool swapped;    // v1 and v2 changed places, to make it clockwise.
  EdgeValue area;  // Twice the area: the sum of the three edge values anywhere.
  DepthPlane depth;

  // The edge values dx and dy subpixels from a point where they are `values`.
  EdgeValues step(const EdgeValues& values, EdgeValue dx, EdgeValue dy) const {
    const auto one = [&](int i) { return values[i] + edges[i].a * dx + edges[i].b * dy; };
    return {one(0), one(1), one(2)};
  }
};

// From setup to a walker: the bounding box, or its part in one bin. Here and in a Tile, `origin`
// is taken at the top-left corner of the stamp that holds the box's first pixel. Stamps lie on a
// grid of Machine::footprint() that starts at the frame's corner.
struct Region {
  const Triangle* triangle;
  Box box;
  EdgeValues origin;

  // The origin of a part of the box.
  EdgeValues origin_of(const Box& part, StampSize footprint, int subpixel_bits) const {
    const auto offset = [&](Pixel to, Pixel from, Pixel size) {
      return (align_down(to, size) - align_down(from, size)) << subpixel_bits;
    };
    return triangle->step(origin, offset(part.x0, box.x0, footprint.width),
                          offset(part.y0, box.y0, footprint.height));
  }
};

// What Hi-Z knows of a tile that it passes.
enum class DepthHint : std::uint8_t {
  kTest,
  kAllPass,
  kOverwrites,  // Every sample of the tile passes and is written, so the old depth is not needed.
};

// From the walker, through Hi-Z, to the edge unit. `box` is not empty, and lies in one tile.
struct Tile {
  const Triangle* triangle;
  Box box;
  EdgeValues origin;
  bool inside;  // Every sample in the box is covered.
  DepthHint hint;
};

// From the edge unit to the quad emitter.
struct Stamp {
  const Triangle* triangle;
  Pixel x;
  Pixel y;
  EdgeValues origin;  // At the top-left corner of pixel (x, y).
  DepthHint hint;
  SampleMasks coverage;
};

// From the quad emitter to early-Z: some of a stamp's quads, none of them empty.
struct QuadGroup {
  const Stamp* stamp;
  LaneMask lanes;  // All four lanes of each quad.
};

// From early-Z to the shader. A lane with no live sample is a helper.
struct ShaderGroup {
  const Stamp* stamp;
  LaneMask lanes;
  int quads;
  Cycle emitted;  // When it left the quad emitter.
  SampleMasks live;
};

}  // namespace rastersim
