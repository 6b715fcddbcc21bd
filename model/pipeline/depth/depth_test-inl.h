// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_DEPTH_TEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_DEPTH_TEST_INL_H
#undef RASTERSIM_DEPTH_TEST_INL_H
#else
#define RASTERSIM_DEPTH_TEST_INL_H
#endif

#include <limits>

#include "model/pipeline/depth/depth_buffer.h"
#include "model/pipeline/extent.h"
#include "model/pipeline/items.h"
#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/simd-inl.h"
#include "model/pipeline/tile_work.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// A fixed-point plane over the lanes of a square. Its 64 bits are stepped in two 32-bit halves;
// fifteen 28-bit fractions fit in the low one.
class FixedPointDepths {
 public:
  HWY_INLINE explicit FixedPointDepths(const DepthPlane& plane)
      : wholes_(plane.per_column.whole, plane.per_row.whole),
        fractions_(plane.per_column.fraction, plane.per_row.fraction),
        low_(splat(plane.range.low)),
        high_(splat(plane.range.high)) {}

  // The vector from `lane`, given the depth in lane 0.
  HWY_INLINE IntVector at(int lane, SplitDepth first) const {
    const auto fractions = hn::BitCast(hn::RebindToUnsigned<Ints>{}, fractions_.at(lane, first.fraction));
    const IntVector carries = hn::BitCast(Ints{}, hn::ShiftRight<kDepthFractionBits>(fractions));
    return hn::Min(hn::Max(wholes_.at(lane, first.whole) + carries, low_), high_);
  }

 private:
  Ramp wholes_;
  Ramp fractions_;
  IntVector low_;
  IntVector high_;
};

// Each test passes one run of differences, which wraps around for NOTEQUAL. Subtracting `shift`
// moves the run to the bottom of the signed range, so that one comparison serves all eight.
class Comparer {
 public:
  HWY_INLINE Comparer(DepthTest test, bool writes) : writes_(writes) {
    constexpr std::uint32_t kSpan = 1U << 30;  // No two codes differ by this much.
    static constexpr std::array<Run, 8> kRuns{{{0, 0}, {-kSpan, kSpan}, {0, 1}, {-kSpan, kSpan + 1},
        {1, kSpan}, {1, ~0U}, {0, kSpan}, {-kSpan, 2 * kSpan}}};
    const Run run = kRuns[static_cast<int>(test)];
    shift_ = splat(static_cast<std::int32_t>(run.first + 0x8000'0000));
    limit_ = splat(static_cast<std::int32_t>(run.count + 0x8000'0000));
  }

  // Tests the vector from `lane` where it is among `lanes`, and adds to `passed`. Returns what a
  // test that writes leaves stored.
  HWY_INLINE IntVector run(IntVector incoming, int lane, LaneMask lanes, DepthCode* stored, LaneMask& passed) const {
    const IntVector old = hn::LoadU(Ints{}, stored + lane);
    const auto pass = hn::And(to_mask(lanes >> lane), incoming - shift_ - old < limit_);
    const IntVector result = hn::IfThenElse(pass, incoming, old);
    if (writes_) hn::StoreU(result, Ints{}, stored + lane);
    passed |= to_bits(pass) << lane;
    return result;
  }

 private:
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  IntVector shift_;
  IntVector limit_;
  bool writes_;
};

// Interpolates, compares and stores depth, one sample index at a time.
class DepthTester {
 public:
  DepthTester(const FrameFormat& format, DepthBuffer& buffer)
      : buffer_(buffer),
        pattern_(format),
        format_(format.depth_format),
        subpixel_bits_(format.subpixel_bits) {}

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
                        const SampleMasks& samples, LaneMask lanes, Operation operation, SampleMasks& passed) {
    // A group may lie in one block of a larger stamp.
    const int first = Extent::kOneBlock ? 0 : align_down(std::countr_zero(lanes), kBlockLanes);
    const int end = Extent::kOneBlock ? kBlockLanes : align_down(std::bit_width(lanes) + kBlockLanes - 1, kBlockLanes);
    interpolate(extent, stamp, first, end);
    if (operation.after_shader) shade(extent, stamp.triangle->tag.draw->state, first, end);

    const Comparer comparer(operation.test, operation.write);
    DepthCode* stored = buffer_.at(place);
    Passed all{0, 0};
    for (int sample = 0; sample < extent.samples; ++sample, stored += kMaxLanes) {
      LaneMask some = 0;
      for (int lane = first; lane < end; lane += kVectorLanes) {
        comparer.run(hn::Load(Ints{}, &depths_[sample * extent.lanes + lane]), lane, samples[sample] & lanes, stored, some);
      }
      all = {all.lanes | (passed[sample] = some), all.samples + count_lanes(some)};
    }
    return all;
  }

  // The same for the whole square of a batch's tile. Its depths go to `depths`, unless that is null,
  // and `see` is shown the vectors that are stored after the test.
  template <class Viewer>
  HWY_INLINE LaneMask run(const TileWork& tile, const Comparer& comparer, DepthCode* depths, Viewer see) {
    DepthCode* const stored = buffer_.at({tile.square, 0});
    const LaneMask covered = tile.covered;
    LaneMask passed = 0;
    const auto compare = [&](auto depths_at) HWY_ATTR {
#pragma GCC unroll 8
      for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) {
        see(comparer.run(depths_at(lane), lane, covered, stored, passed));
      }
    };
    const Triangle& triangle = *tile.triangle;
    if (HWY_LIKELY(triangle.depth.fixed_point)) {
      const FixedPointDepths fixed(triangle.depth);
      const SplitDepth start = triangle.depth.at(tile.first_sample);
      if (HWY_UNLIKELY(depths != nullptr)) {
        for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) hn::Store(fixed.at(lane, start), Ints{}, depths + lane);
      }
      compare([&](int lane) HWY_ATTR { return fixed.at(lane, start); });
    } else {
      if (depths == nullptr) depths = depths_.data();
      const EdgeValues origin = tile.region->edges.at(align_down(tile.box.x0, 8), align_down(tile.box.y0, 8));
      interpolate_floating_point(triangle, origin, 0, 0, kMaxLanes, depths);
      compare([&](int lane) HWY_ATTR { return hn::Load(Ints{}, depths + lane); });
    }
    return passed;
  }

  // Of the last runs: their extent's lanes for each sample index.
  const DepthCode* depths() const { return depths_.data(); }

 private:
  template <class Extent>
  HWY_INLINE void interpolate(Extent extent, const Stamp& stamp, int first, int end) {
    const Triangle& triangle = *stamp.triangle;
    if (HWY_UNLIKELY(!triangle.depth.fixed_point)) {
      for (int sample = 0; sample < extent.samples; ++sample) {
        interpolate_floating_point(triangle, stamp.origin, sample, first, end, &depths_[sample * extent.lanes]);
      }
      return;
    }
    const FixedPointDepths fixed(triangle.depth);
    const SamplePosition corner{stamp.x << subpixel_bits_, stamp.y << subpixel_bits_};
    for (int sample = 0; sample < extent.samples; ++sample) {
      const SamplePosition offset = pattern_.positions[sample];
      const SplitDepth start = triangle.depth.at({corner.x + offset.x, corner.y + offset.y});
      for (int lane = first; lane < end; lane += kVectorLanes) {
        hn::Store(fixed.at(lane, start), Ints{}, &depths_[sample * extent.lanes + lane]);
      }
    }
  }

  // Edge values in or near a triangle are below 2^53, so they step exactly as doubles.
  HWY_NOINLINE void interpolate_floating_point(const Triangle& triangle, const EdgeValues& origin, int sample, int first_lane,
                                               int end, DepthCode* depths) const {
    const DepthPlane& plane = triangle.depth;
    const SamplePosition position = pattern_.positions[sample];
    const EdgeValues first = triangle.step(origin, position.x, position.y);
    const double pixel = 1 << subpixel_bits_;
    const hn::CappedTag<double, kBlockLanes> d;
    const hn::Rebind<std::int32_t, decltype(d)> codes;
    const hn::Rebind<float, decltype(d)> floats;
    for (int lane = first_lane; lane < end; lane += static_cast<int>(hn::Lanes(d))) {
      const auto x = hn::PromoteTo(d, hn::Load(codes, &kLaneCoordinates<lane_x>[lane]));
      const auto y = hn::PromoteTo(d, hn::Load(codes, &kLaneCoordinates<lane_y>[lane]));
      auto z = hn::Zero(d);
      for (int i = 0; i < 3; ++i) {
        const auto offset = hn::Add(hn::Mul(x, hn::Set(d, triangle.edges[i].a * pixel)),
                                    hn::Mul(y, hn::Set(d, triangle.edges[i].b * pixel)));
        const auto value = hn::Add(hn::Set(d, static_cast<double>(first[i])), offset);
        z = hn::Add(z, hn::Mul(value, hn::Set(d, plane.z[i])));
      }
      z = hn::Add(hn::Mul(z, hn::Set(d, plane.inverse_area)), hn::Set(d, plane.bias));
      z = hn::Min(hn::Max(z, hn::Zero(d)), hn::Set(d, 1));
      const auto code =
          format_ == DepthFormat::kD32f
              ? hn::BitCast(codes, hn::DemoteTo(floats, z))
              : hn::DemoteTo(codes, hn::Add(hn::Mul(z, hn::Set(d, max_depth_code(format_))),
                                            hn::Set(d, 0.5)));
      // Encoding never decreases, so this is the clamp to the vertices' range. It also mends -0.
      hn::Store(
          hn::Min(hn::Max(code, hn::Set(codes, plane.range.low)), hn::Set(codes, plane.range.high)),
          codes, depths + lane);
    }
  }

  template <class Extent>
  HWY_NOINLINE void shade(Extent extent, const DrawState& state, int first, int end) {
    for (int sample = 0; sample < extent.samples; ++sample) {
      DepthCode* const depths = &depths_[sample * extent.lanes];
      for (int lane = first; lane < end; ++lane) depths[lane] = state.shaded_depth(depths[lane], format_);
    }
  }

  alignas(64) std::array<DepthCode, kMaxSamples * kMaxLanes> depths_{};
  DepthBuffer& buffer_;
  SamplePattern pattern_;
  DepthFormat format_;
  int subpixel_bits_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
