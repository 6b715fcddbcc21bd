#pragma once

#include <memory>

#include "model/pipeline/traversal/walk.h"

namespace rastersim {

// Descends the tile levels, rejecting and accepting whole tiles at their corners.
std::unique_ptr<Traversal> make_hierarchical(const FrameFormat& format, const Machine& machine);

// Emits every last-level tile of the bounding box, untested.
std::unique_ptr<Traversal> make_bbox_scan(const FrameFormat& format, const Machine& machine);

// Finds the span of each row of stamps, and emits it a tile's width at a time.
std::unique_ptr<Traversal> make_scanline(const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
