#pragma once

#include <functional>
#include <span>

#include "tb/verify/blocks/links.h"

namespace rastersim::verify {

enum class Verdict : std::uint8_t { kRejected, kPartial, kInside };

struct TileVisit {
  Box tile;
  Box box;  // Its part of the box that is walked.
  int level;
  Verdict verdict;
};

std::array<golden::Point, 4> corners_of(const Box& tile, const Links& links);

// Visits each tile of the first size that overlaps the box, row by row, and after each that is not
// rejected its children. A tile is rejected if all its corners are outside one edge, and is inside
// if the triangle covers them all.
void walk_tiles(const golden::Triangle& triangle, const Box& box, std::span<const Pixel> sizes,
                const Links& links, const std::function<void(const TileVisit&)>& visit,
                int level = 0);

// The probe once for each square of that side in which the triangle may cover something.
void add_tiles_of(const Probe& drawn, Pixel side, const Links& links, std::vector<Probe>& probes);

}  // namespace rastersim::verify
