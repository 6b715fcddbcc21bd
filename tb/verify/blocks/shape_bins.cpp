#include "tb/verify/blocks/shape_bins.h"

#include <algorithm>
#include <bit>

namespace rastersim::verify {
namespace {

const Axis kSigns{"positive", "negative"};

}  // namespace

int edge_kind(const golden::Triangle& triangle, int edge) {
  const auto [from, to] = edge_ends(triangle, edge);
  const int side = golden::inside_edge(from, to, from) ? 0 : 4;
  if (to.y == from.y) return side;
  if (to.x == from.x) return side + 1;
  return side + ((to.x > from.x) == (to.y < from.y) ? 2 : 3);
}

bool decides(const golden::Triangle& triangle, int edge, golden::Point point) {
  const auto inside = [&](int other) {
    const auto [from, to] = edge_ends(triangle, other % 3);
    return golden::inside_edge(from, to, point);
  };
  return inside(edge + 1) && inside(edge + 2);
}

ShapeBins::ShapeBins(Block& block)
    : links_(block.links),
      shape_(block.bins("shape", {{"clockwise", "counterclockwise", "under_a_pixel", "sliver",
                                   "on_guard_band"}})),
      widest_slope_(block.bins("widest_slope", {kEdgeAxis, {"a", "b"}, kSigns})),
      value_(block.bins("value", {kEdgeAxis, kSigns, {"small", "medium", "large", "widest"}})),
      frame_side_(block.bins("frame_side", {{"left", "top", "right", "bottom"}})) {}

void ShapeBins::cover(const Probe& probe, const golden::Triangle& triangle, const Box& box) {
  const std::int64_t limit = coordinate_limit(links_.format);
  const std::int64_t pixel = links_.format.pixel_size();
  const Box stamp = links_.stamp_at(box.x0, box.y0);
  const auto values = triangle.edges(links_.corner(stamp.x0, stamp.y0));
  std::int64_t extent = 0;
  bool on_band = false;
  for (int edge = 0; edge < 3; ++edge) {
    const auto [from, to] = edge_ends(triangle, edge);
    const std::array slopes{from.y - to.y, to.x - from.x};
    for (int i = 0; i < 2; ++i) {
      extent = std::max(extent, std::abs(slopes[i]));
      if (std::abs(slopes[i]) == 2 * limit) widest_slope_.hit(edge, i, slopes[i] < 0);
    }
    on_band |= std::max(std::abs(from.x), std::abs(from.y)) == limit;

    // The last class holds values within a factor of four of the greatest that a frame can have.
    const int bits = std::bit_width(static_cast<std::uint64_t>(std::abs(values[edge])));
    const int widest = std::bit_width(static_cast<std::uint64_t>(limit * limit));
    const int size = bits >= widest ? 3 : bits > 2 * widest / 3 ? 2 : bits > widest / 2 ? 1 : 0;
    value_.hit(edge, values[edge] < 0, size);
  }
  shape_.hit_each({!triangle.swapped(), triangle.swapped(), extent < pixel,
                   extent > 32 * pixel && triangle.area() < extent * pixel / 2, on_band});
  const Box frame = widest_frame(links_.format);
  frame_side_.hit_each(
      {probe.box.x0 == 0, probe.box.y0 == 0, probe.box.x1 == frame.x1, probe.box.y1 == frame.y1});
}

}  // namespace rastersim::verify
