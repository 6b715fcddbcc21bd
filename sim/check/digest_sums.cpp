// The two loops that a checked run adds for every sample. They have no branches, and are compiled
// once for each SIMD target, so that the compiler can use its vectors.
#include "sim/check/digest.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/check/digest_sums.cpp"
#include <hwy/foreach_target.h>

// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

std::uint64_t sum_image(std::span<const DepthCode> depths, std::uint64_t first) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < depths.size(); ++i) {
    sum += SampleKey::mix((first + i) << 32 | static_cast<std::uint32_t>(depths[i]));
  }
  return sum;
}

HWY_INLINE std::uint64_t sum_block(const DepthResult& result, int sample, int first) {
  const LaneMask passed = result.passed[sample] >> first;
  const DepthCode* const depths = result.depths + sample * result.stride + first;
  const Pixel x = result.x + lane_x(first);
  const Pixel y = result.y + lane_y(first);
  std::uint64_t sum = 0;
#pragma GCC unroll 1
  for (std::uint64_t lane = 0; lane < kBlockLanes; ++lane) {
    const SampleKey key(x + kLaneCoordinates<lane_x>[lane], y + kLaneCoordinates<lane_y>[lane],
                        sample, depths[lane]);
    sum += key.hash() & -(passed >> lane & 1);
  }
  return sum;
}

void sum_results(std::span<const DepthResult> results, int samples,
                 std::vector<std::uint64_t>& triangles) {
  for (const DepthResult& result : results) {
    std::uint64_t sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
      for (LaneMask rest = result.passed[sample]; rest != 0;) {
        const int first = align_down(std::countr_zero(rest), kBlockLanes);
        rest &= ~(first_lanes(kBlockLanes) << first);
        sum += sum_block(result, sample, first);
      }
    }
    triangles.at(result.triangle->tag.id) += sum;
  }
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(sum_image);
HWY_EXPORT(sum_results);

std::uint64_t digest_of(std::span<const DepthCode> depths, Count first) {
  return HWY_DYNAMIC_DISPATCH(sum_image)(depths, first);
}

void DigestObserver::on_depth_results(std::span<const DepthResult> results) {
  HWY_DYNAMIC_DISPATCH(sum_results)(results, samples_, triangles_);
}

}  // namespace rastersim
#endif
