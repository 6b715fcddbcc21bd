#include "sim/workloads/draw_order.h"

#include <algorithm>
#include <cmath>

#include "model/core/random.h"

namespace rastersim {

double mean_depth(const Geometry& geometry, const WorkloadSettings& settings) {
  double sum = 0;
  Count count = 0;
  for (const Position& p : geometry.positions) {
    const double z = double{p.z} / p.w;
    if (!(p.w > 0) || !std::isfinite(z)) continue;
    sum += z;
    ++count;
  }
  double mean = sum / static_cast<double>(std::max<Count>(count, 1));
  if (geometry.space == Space::kClip && settings.draw.clip_z == ClipZ::kMinusOneToOne) {
    mean = (mean + 1) / 2;
  }
  const DepthTest test = settings.draw.depth_test;
  const bool greater = test == DepthTest::kGreater || test == DepthTest::kGequal;
  return greater != settings.camera.reverse_z ? 1 - mean : mean;
}

void put_in_order(std::span<PlacedDraw> draws, DrawOrder order, int seed) {
  if (order == DrawOrder::kFrontToBack) {
    std::ranges::stable_sort(draws, std::less(), &PlacedDraw::depth);
  } else if (order == DrawOrder::kBackToFront) {
    std::ranges::stable_sort(draws, std::greater(), &PlacedDraw::depth);
  } else if (order == DrawOrder::kShuffled) {
    Random(seed).shuffle(draws);
  }
}

}  // namespace rastersim
