// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_BOUNDS_REPORTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_BOUNDS_REPORTER_INL_H
#undef RASTERSIM_BOUNDS_REPORTER_INL_H
#else
#define RASTERSIM_BOUNDS_REPORTER_INL_H
#endif

#include <utility>

#include "model/pipeline/batch/tile_work.h"
#include "model/pipeline/depth/bound-inl.h"
#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/items.h"
#include "model/pipeline/link/feedback.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Tells Hi-Z a written tile's new bound, once the depth test moves to another tile or triangle.
class BoundsReporter {
 public:
  BoundsReporter(const FrameFormat& format, const Machine& machine, DepthStore& store,
                 Feedback<BoundsUpdate>& updates)
      : bounds_(store.bounds),
        updates_(updates),
        reader_(format, machine, store.values),
        latency_(machine.hiz.update_latency),
        enabled_(machine.hiz.enabled) {}

  const BoundReader& reader() const { return reader_; }

  // Only the bound that writes move away from is sent: later writes cannot make it wrong.
  HWY_INLINE bool reports(DepthMotion motion) const {
    return enabled_ && (motion == DepthMotion::kDown || motion == DepthMotion::kUp);
  }

  // Reads the bound that is owed, before a test of another tile or triangle can change it.
  HWY_INLINE void settle() {
    if (std::exchange(unsettled_, false)) bound_ = reader_.read(x_, y_, motion_);
  }

  HWY_INLINE void before_test(const Stamp& stamp) {
    if (key(bounds_.tile_of(stamp.x, stamp.y), stamp.triangle->tag.id) != key_) settle();
  }

  // The stamp was tested in `cycle`.
  HWY_INLINE void after_test(const Stamp& stamp, bool wrote, Cycle cycle) {
    const TriangleTag& tag = stamp.triangle->tag;
    move_to(key(bounds_.tile_of(stamp.x, stamp.y), tag.id), cycle);
    if (!wrote || !reports(tag.draw->motion)) return;
    motion_ = tag.draw->motion;
    unsettled_ = true;
    x_ = stamp.x;
    y_ = stamp.y;
  }

  // The same for the first group of a batch's tile, whose bound is known already.
  HWY_INLINE void after_test(const TileWork& tile, const DrawContext& draw, Cycle cycle) {
    if (!enabled_) return;
    move_to(key(tile.index, tile.triangle->tag.id), cycle);
    if (tile.passed == 0) return;
    motion_ = draw.motion;
    bound_ = tile.bound;
  }

  // No more tests are under way from `cycle`.
  HWY_INLINE void finish(Cycle cycle) {
    settle();
    move_to(key(0, kNoTriangle), cycle);
  }

 private:
  static std::uint64_t key(int tile, TriangleId triangle) {
    return std::uint64_t{triangle} << 32 | static_cast<std::uint32_t>(tile);
  }

  HWY_INLINE void move_to(std::uint64_t key, Cycle cycle) {
    if (key == key_) return;
    const auto tile = static_cast<int>(static_cast<std::uint32_t>(std::exchange(key_, key)));
    const DepthMotion motion = std::exchange(motion_, DepthMotion::kNone);
    if (motion == DepthMotion::kDown) {
      updates_.post(cycle + latency_, {tile, {0, bound_}});
    } else if (HWY_UNLIKELY(motion == DepthMotion::kUp)) {
      updates_.post(cycle + latency_, {tile, {bound_, std::numeric_limits<DepthCode>::max()}});
    }
  }

  const TileBounds& bounds_;
  Feedback<BoundsUpdate>& updates_;
  BoundReader reader_;
  Cycle latency_;
  bool enabled_;

  // The tile and triangle under test, and how it has been written.
  std::uint64_t key_ = key(0, kNoTriangle);
  DepthMotion motion_ = DepthMotion::kNone;
  DepthCode bound_ = 0;
  bool unsettled_ = false;  // If so, `bound_` has yet to be read at this pixel.
  Pixel x_ = 0;
  Pixel y_ = 0;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
