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

  // Returns the lanes that pass, of those given, for one sample index.
  template <class Extent>
  HWY_INLINE LaneMask run(Extent extent, const Stamp& stamp, DepthBuffer::Place place, int sample,
                          LaneMask lanes, Operation operation) {
    DepthCode* const stored = buffer_.at(place) + sample * kMaxLanes;
    DepthCode* const depths = &depths_[sample * extent.lanes];

    // A group may lie in one block of a larger stamp.
    const int first = Extent::kOneSample ? 0 : align_down(std::countr_zero(lanes), kBlockLanes);
    const int end = Extent::kOneSample
                        ? extent.lanes
                        : align_down(std::bit_width(lanes) + kBlockLanes - 1, kBlockLanes);
    if (HWY_LIKELY(stamp.triangle->depth.fixed_point)) {
      interpolate_fixed_point(stamp.triangle->depth, stamp.x, stamp.y, sample, first, end, depths);
    } else {
      interpolate_floating_point(*stamp.triangle, stamp.origin, sample, first, end, depths);
    }
    if (operation.after_shader) shade(stamp.triangle->tag.draw->state, first, end, depths);
    return compare(operation, first, end, lanes, depths, stored);
  }

  // The same for the whole square of a batch's tile. Its depths go to `depths`.
  HWY_INLINE LaneMask run(const TileWork& tile, Operation operation, DepthCode* stored, DepthCode* depths) {
    const Pixel x = align_down(tile.box.x0, 8);
    const Pixel y = align_down(tile.box.y0, 8);
    if (HWY_LIKELY(tile.triangle->depth.fixed_point)) {
      interpolate_fixed_point(tile.triangle->depth, x, y, 0, 0, kMaxLanes, depths);
    } else {
      interpolate_floating_point(*tile.triangle, tile.region->edges.at(x, y), 0, 0, kMaxLanes, depths);
    }
    return compare(operation, 0, kMaxLanes, tile.covered, depths, stored);
  }

  // Of the last runs: their extent's lanes for each sample index.
  const DepthCode* depths() const { return depths_.data(); }

 private:
  // The 64-bit plane is stepped in two 32-bit halves. Fifteen 28-bit fractions fit in the low one.
  HWY_INLINE void interpolate_fixed_point(const DepthPlane& plane, Pixel x, Pixel y, int sample, int first_lane, int end,
                                          DepthCode* depths) const {
    const SamplePosition position = pattern_.positions[sample];
    const std::uint64_t first = plane.origin +
                                plane.gradient_x * ((x << subpixel_bits_) + position.x) +
                                plane.gradient_y * ((y << subpixel_bits_) + position.y);
    const SplitDepth start(first);
    const Ramp wholes(plane.per_column.whole, plane.per_row.whole);
    const Ramp parts(plane.per_column.fraction, plane.per_row.fraction);
    const DepthRange range = plane.range;
    const hn::RebindToUnsigned<Ints> unsigned_lanes;
#pragma GCC unroll 8
    for (int lane = first_lane; lane < end; lane += kVectorLanes) {
      const IntVector fractions = parts.at(lane, start.fraction);
      const IntVector carries = hn::BitCast(
          Ints{}, hn::ShiftRight<kDepthFractionBits>(hn::BitCast(unsigned_lanes, fractions)));
      const IntVector codes = wholes.at(lane, start.whole) + carries;
      hn::Store(hn::Min(hn::Max(codes, splat(range.low)), splat(range.high)), Ints{},
                depths + lane);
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

  HWY_NOINLINE void shade(const DrawState& state, int first_lane, int end,
                          DepthCode* depths) const {
    for (int i = first_lane; i < end; ++i) depths[i] = state.shaded_depth(depths[i], format_);
  }

  // Each test passes one run of differences, which wraps around for NOTEQUAL. Subtracting `shift`
  // moves the run to the bottom of the signed range, so that one comparison serves all eight.
  struct Window {
    std::int32_t shift;
    std::int32_t limit;
  };
  static constexpr Window window(std::uint32_t first, std::uint32_t count) {
    return {static_cast<std::int32_t>(first + 0x8000'0000),
            static_cast<std::int32_t>(count + 0x8000'0000)};
  }

  HWY_INLINE LaneMask compare(Operation operation, int first_lane, int end, LaneMask lanes,
                              const DepthCode* depths, DepthCode* stored) {
    constexpr std::uint32_t kSpan = 1U << 30;  // No two codes differ by this much.
    static constexpr std::array<Window, 8> kWindows{
        window(0, 0),     window(-kSpan, kSpan), window(0, 1),     window(-kSpan, kSpan + 1),
        window(1, kSpan), window(1, ~0U),        window(0, kSpan), window(-kSpan, 2 * kSpan)};
    const IntVector shift = splat(kWindows[static_cast<int>(operation.test)].shift);
    const IntVector limit = splat(kWindows[static_cast<int>(operation.test)].limit);
    DepthCode* const written = operation.write ? stored : unwritten_.data();
    LaneMask passed = 0;
#pragma GCC unroll 8
    for (int lane = first_lane; lane < end; lane += kVectorLanes) {
      const IntVector incoming = hn::Load(Ints{}, depths + lane);
      const IntVector old = hn::LoadU(Ints{}, stored + lane);
      const auto pass =
          hn::And(to_mask(lanes >> lane), hn::Lt(hn::Sub(hn::Sub(incoming, shift), old), limit));
      hn::StoreU(hn::IfThenElse(pass, incoming, old), Ints{}, written + lane);
      passed |= to_bits(pass) << lane;
    }
    return passed;
  }

  alignas(64) std::array<DepthCode, kMaxSamples * kMaxLanes> depths_{};
  std::array<DepthCode, kMaxLanes> unwritten_{};  // Takes the stores of a test that writes none.
  DepthBuffer& buffer_;
  SamplePattern pattern_;
  DepthFormat format_;
  int subpixel_bits_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
