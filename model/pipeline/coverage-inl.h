// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_COVERAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_COVERAGE_INL_H
#undef RASTERSIM_COVERAGE_INL_H
#else
#define RASTERSIM_COVERAGE_INL_H
#endif

#include "model/pipeline/edge_ramps-inl.h"
#include "model/pipeline/extent.h"
#include "model/pipeline/sample_pattern.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The edge unit's arithmetic: which samples of a stamp are outside any of a triangle's edges.
template <class Extent>
class Coverage {
 public:
  HWY_INLINE Coverage(Extent extent, const Triangle& triangle, const SamplePattern& pattern,
                      int subpixel_bits)
      : ramps_(triangle), extent_(extent), subpixel_bits_(subpixel_bits) {
    const auto& [e0, e1, e2] = triangle.edges;
    for (int sample = 0; sample < extent.samples; ++sample) {
      const SamplePosition position = pattern.positions[sample];
      offsets_[sample] = triangle.step({e0.bias, e1.bias, e2.bias}, position.x, position.y);
    }
  }

  HWY_INLINE LaneMask outside(const EdgeValues& origin, int sample) const {
    const EdgeValues& offset = offsets_[sample];
    const EdgeValues first{origin[0] + offset[0], origin[1] + offset[1], origin[2] + offset[2]};
    return ramps_.negative(narrowed(first, subpixel_bits_), extent_.lanes);
  }

 private:
  EdgeRamps ramps_;
  Extent extent_;
  int subpixel_bits_;
  std::array<EdgeValues, Extent::kOneSample ? 1 : kMaxSamples> offsets_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
