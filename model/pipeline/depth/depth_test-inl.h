// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_DEPTH_TEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_DEPTH_TEST_INL_H
#undef RASTERSIM_DEPTH_TEST_INL_H
#else
#define RASTERSIM_DEPTH_TEST_INL_H
#endif

#include "model/pipeline/depth/comparer-inl.h"
#include "model/pipeline/depth/depth_buffer.h"
#include "model/pipeline/depth/interpolator-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Interpolates, compares and stores depth for the samples of a stamp.
class DepthTester {
 public:
  DepthTester(const FrameFormat& format, DepthBuffer& buffer)
      : buffer_(buffer), interpolator_(format), format_(format.depth_format) {}

  struct Operation {
    DepthTest test;
    bool write;
    bool after_shader;  // Use the shader's depth.
  };

  struct Passed {
    LaneMask lanes;  // In any sample.
    Count samples;
  };

  // Tests those of the `samples` that are in `lanes`, and sets the ones that pass.
  template <class Extent>
  HWY_INLINE Passed run(Extent extent, const Stamp& stamp, DepthBuffer::Place place,
                        const SampleMasks& samples, LaneMask lanes, Operation operation,
                        SampleMasks& passed) {
    // A group may lie in one block of a larger stamp.
    const int first = Extent::kOneBlock ? 0 : align_down(std::countr_zero(lanes), kBlockLanes);
    const int end = Extent::kOneBlock
                        ? kBlockLanes
                        : align_down(std::bit_width(lanes) + kBlockLanes - 1, kBlockLanes);
    interpolator_.run(extent, stamp, first, end, depths_.data());
    if (operation.after_shader) shade(extent, stamp.triangle->tag.draw->state, first, end);

    const Comparer comparer(operation.test, operation.write);
    DepthCode* stored = buffer_.at(place);
    Passed all{0, 0};
    for (int sample = 0; sample < extent.samples; ++sample, stored += kMaxLanes) {
      LaneMask some = 0;
      for (int lane = first; lane < end; lane += kVectorLanes) {
        comparer.run(hn::Load(Ints{}, &depths_[sample * extent.lanes + lane]), lane,
                     samples[sample] & lanes, stored, some);
      }
      passed[sample] = some;
      all = {all.lanes | some, all.samples + count_lanes(some)};
    }
    return all;
  }

  // Of the last run: its extent's lanes for each sample index.
  const DepthCode* depths() const { return depths_.data(); }

 private:
  template <class Extent>
  HWY_NOINLINE void shade(Extent extent, const DrawState& state, int first, int end) {
    for (int sample = 0; sample < extent.samples; ++sample) {
      DepthCode* const depths = &depths_[sample * extent.lanes];
      for (int lane = first; lane < end; ++lane)
        depths[lane] = state.shaded_depth(depths[lane], format_);
    }
  }

  alignas(64) std::array<DepthCode, kMaxSamples * kMaxLanes> depths_{};
  DepthBuffer& buffer_;
  DepthInterpolator interpolator_;
  DepthFormat format_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
