// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_TILE_TEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_TILE_TEST_INL_H
#undef RASTERSIM_TILE_TEST_INL_H
#else
#define RASTERSIM_TILE_TEST_INL_H
#endif

#include "model/pipeline/batch/tile_work.h"
#include "model/pipeline/depth/bounds_reporter-inl.h"
#include "model/pipeline/depth/comparer-inl.h"
#include "model/pipeline/depth/interpolator-inl.h"
#include "model/pipeline/early_z.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The depth test of a batch's tiles, a square at a time. It need not wait for Hi-Z's verdicts: what
// Hi-Z rejects fails here, and what it accepts passes.
class TileTest {
 public:
  TileTest(const FrameFormat& format, const EarlyZWiring& wiring, const BoundsReporter& reporter)
      : wiring_(wiring), reporter_(reporter), interpolator_(format) {}

  // Sets each tile's `passed` and `bound`. If `logs`, their depths are kept for log().
  HWY_INLINE void run(std::span<TileWork* const> tiles, const DrawContext& draw, bool logs) {
    first_tile_ = tiles.front();
    const std::size_t kept = logs ? tiles.back() + 1 - first_tile_ : 1;
    depths_.resize(std::max(depths_.size(), kept));
    if (draw.state.depth_write) {
      run(tiles, Comparer(draw.state.depth_test, true), draw.motion, logs);
    } else {
      run(tiles, Comparer(draw.state.depth_test, false), DepthMotion::kNone, logs);
    }
  }

  // The tile's last group was tested in `cycle`.
  HWY_NOINLINE void log(const TileWork& tile, Cycle cycle) {
    const Stamp stamp = as_stamp(tile);
    SampleMasks passed;
    passed[0] = tile.passed;
    wiring_.log.depth_result(stamp, wiring_.engine, cycle, false, stamp.coverage, passed,
                             depths_[&tile - first_tile_].data(), kMaxLanes);
  }

 private:
  struct alignas(64) SquareDepths : std::array<DepthCode, kMaxLanes> {};

  struct WholeSquare {
    static constexpr int samples = 1;
    static constexpr int lanes = kMaxLanes;
  };

  HWY_INLINE static Stamp as_stamp(const TileWork& tile) {
    Stamp stamp;
    stamp.triangle = tile.triangle;
    stamp.x = align_down(tile.box.x0, 8);
    stamp.y = align_down(tile.box.y0, 8);
    stamp.origin = tile.region->edges.at(stamp.x, stamp.y);
    stamp.coverage[0] = tile.covered;
    return stamp;
  }

  HWY_INLINE void run(std::span<TileWork* const> tiles, const Comparer& comparer,
                      DepthMotion motion, bool logs) {
    Count samples = 0;
    Count quads = 0;
    for (TileWork* const tile : tiles) {
      const DepthPlane& plane = tile->triangle->depth;
      if (HWY_LIKELY(plane.fixed_point && !logs)) {
        const FixedPointDepths fixed(plane);
        const SplitDepth first = plane.at(tile->first_sample);
        compare(*tile, comparer, motion, [&](int lane) HWY_ATTR { return fixed.at(lane, first); });
      } else {
        const DepthCode* const depths = interpolate(*tile, depths_[logs ? tile - first_tile_ : 0]);
        compare(*tile, comparer, motion,
                [&](int lane) HWY_ATTR { return hn::Load(Ints{}, depths + lane); });
      }
      samples += count_lanes(tile->passed);
      quads += count_lanes(quad_heads(tile->passed));
    }
    Funnel& counts = *tiles.front()->triangle->counts;
    counts.samples_passed += samples;
    counts.pixels_shaded += samples;
    counts.quads_shaded += quads;
  }

  HWY_NOINLINE const DepthCode* interpolate(const TileWork& tile, SquareDepths& depths) const {
    interpolator_.run(WholeSquare{}, as_stamp(tile), 0, kMaxLanes, depths.data());
    return depths.data();
  }

  template <class Depths>
  HWY_INLINE void compare(TileWork& tile, const Comparer& comparer, DepthMotion motion,
                          Depths depths_at) const {
    DepthCode* const stored = wiring_.store.values.at({tile.square, 0});
    const LaneMask covered = tile.covered;
    LaneMask passed = 0;
    Bound bound(motion);
#pragma GCC unroll 8
    for (int lane = 0; lane < kMaxLanes; lane += kVectorLanes) {
      bound.add(comparer.run(depths_at(lane), lane, covered, stored, passed));
    }
    tile.passed = passed;
    const BoundReader& reader = reporter_.reader();
    if (HWY_LIKELY(reader.is_one_square(tile.box.x0, tile.box.y0))) {
      tile.bound = bound.value();
    } else if (passed != 0 && reporter_.reports(motion)) {
      tile.bound = reader.read(tile.box.x0, tile.box.y0, motion);
    }
  }

  const EarlyZWiring& wiring_;
  const BoundsReporter& reporter_;
  DepthInterpolator interpolator_;
  const TileWork* first_tile_ = nullptr;
  std::vector<SquareDepths> depths_;  // By tile, from that one.
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
