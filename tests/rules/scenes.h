#pragma once

#include "tests/support/frames.h"

// Seeded geometry for the tests of the rules.
namespace rastersim::test {

// Window-space triangles inside the frame, from specks to slivers that cross it, on grids from
// whole pixels down to 1/4096. So many samples lie on an edge, and many vertices on a snapping tie.
Triangles lattice_triangles(Random& random, const FrameFormat& format, int count);

// The same picture from clip space. It is exact if the frame's sides and w are powers of two.
Position to_clip(const Position& window, const FrameFormat& format, float w);

// A wide clip-space triangle in each 16x16 cell. Its vertices lie on the subpixel grid, each with a
// w of its own and a depth between `low` and `high`.
Triangles cells(Random& random, const FrameFormat& format, double low, double high);

// A closed convex mesh in clip space, seen from a point inside. All of it that is in view lies
// between the near and far planes.
Triangles room(Random& random, ClipZ clip_z = ClipZ::kZeroToOne);

}  // namespace rastersim::test
