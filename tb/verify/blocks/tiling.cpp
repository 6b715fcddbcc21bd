#include "tb/verify/blocks/tiling.h"

#include <algorithm>

namespace rastersim::verify {
namespace {

Verdict judge(const golden::Triangle& triangle, const std::array<golden::Point, 4>& corners) {
  for (int i = 0; i < 3; ++i) {
    const auto ends = edge_ends(triangle, i);
    const auto inside = [&](golden::Point p) {
      return golden::inside_edge(ends.first, ends.second, p);
    };
    if (std::ranges::none_of(corners, inside)) return Verdict::kRejected;
  }
  const auto covered = [&](golden::Point p) { return triangle.covers(p); };
  return std::ranges::all_of(corners, covered) ? Verdict::kInside : Verdict::kPartial;
}

}  // namespace

std::array<golden::Point, 4> corners_of(const Box& tile, const Links& links) {
  return {links.corner(tile.x0, tile.y0), links.corner(tile.x1, tile.y0),
          links.corner(tile.x0, tile.y1), links.corner(tile.x1, tile.y1)};
}

void walk_tiles(const golden::Triangle& triangle, const Box& box, std::span<const Pixel> sizes,
                const Links& links, const std::function<void(const TileVisit&)>& visit, int level) {
  if (sizes.empty()) return;
  const Pixel size = sizes.front();
  for (Pixel y = box.y0 - box.y0 % size; y < box.y1; y += size) {
    for (Pixel x = box.x0 - box.x0 % size; x < box.x1; x += size) {
      const Box tile{x, y, x + size, y + size};
      const TileVisit seen{tile, intersect(tile, box), level,
                           judge(triangle, corners_of(tile, links))};
      visit(seen);
      if (seen.verdict == Verdict::kRejected) continue;
      walk_tiles(triangle, seen.box, sizes.subspan(1), links, visit, level + 1);
    }
  }
}

void add_tiles_of(const Probe& drawn, Pixel side, const Links& links, std::vector<Probe>& probes) {
  const golden::Triangle triangle = drawn.triangle(links.format);
  const Box box = intersect(triangle.box(), drawn.box);
  if (triangle.culled() || box.empty()) return;
  const std::array sizes{8 * side, side};
  walk_tiles(triangle, box, sizes, links, [&](const TileVisit& seen) {
    if (seen.level == 1 && seen.verdict != Verdict::kRejected) {
      probes.emplace_back(drawn).box = seen.box;
    }
  });
}

}  // namespace rastersim::verify
