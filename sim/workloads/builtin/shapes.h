#pragma once

#include <functional>

#include "sim/workloads/model.h"

// Meshes made from formulas.
namespace rastersim {

// Its arguments run from 0 to 1. Seen from the front, u runs right and v up.
using Patch = std::function<Vector(double u, double v)>;
using Paint = std::function<Color(double u, double v)>;

// Cells of two triangles, with normals and UVs, and colours if there is paint.
Mesh tessellate(const Patch& patch, int columns, int rows, const Paint& paint = {});

// Adds `piece` to `mesh`, which has the same attributes or is empty.
void append(Mesh& mesh, const Mesh& piece);

// A flat rectangle, from a corner along two sides.
Mesh panel(const Vector& corner, const Vector& right, const Vector& up);

// An axis-aligned box.
Mesh block(const Vector& low, const Vector& high);

// Around the y axis. `profile` gives the radius and the height, from the bottom up.
Patch lathe(std::function<std::array<double, 2>(double u, double v)> profile);

// Around a curve that is nowhere parallel to `side`.
Patch tube(std::function<Vector(double)> curve, double radius, const Vector& side);

}  // namespace rastersim
