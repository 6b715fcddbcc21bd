// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_QUAD_EMITTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_QUAD_EMITTER_INL_H
#undef RASTERSIM_QUAD_EMITTER_INL_H
#else
#define RASTERSIM_QUAD_EMITTER_INL_H
#endif

#include "model/pipeline/early_z-inl.h"
#include "model/pipeline/square_stamps.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class QuadEmitter final : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.quad.size)),
        extent_(format, machine),
        group_quads_(machine.quad.quads_per_cycle),
        group_holds_stamp_(4 * group_quads_ >= machine.footprint().pixels()) {}

  // A square's stamps may come as one wide stamp: begin_square, then stream or a step for each, and
  // end_square.
  bool may_take_squares() {
    early_z_ = out.unwatched_receiver<EarlyZUnit>();
    return early_z_ != nullptr && early_z_->may_take_squares();
  }
  HWY_INLINE bool takes_squares(const DrawContext& draw) const {
    return early_z_->takes_squares(draw);
  }
  HWY_INLINE bool needs_origin(const Triangle& triangle) const {
    return early_z_->needs_origin(triangle);
  }

  HWY_INLINE void begin_square(Square& square, int stamps) {
    square.covered = find_quads(WholeSquare{}, square.stamp, stamps);
    if (square.covered != 0) early_z_->begin_square(square);
  }

  // The stamps are one burst, on offer one a cycle from `offered`. Takes all of them, or none if any
  // of them or of their groups would wait.
  HWY_INLINE bool stream(Square& square, const SquareStamps::Touched& touched, Cycle offered) {
    if (HWY_UNLIKELY(slot_.next() > offered || !group_holds_stamp_)) return false;
    Count groups = 0;
    if (square.covered != 0) {
      const Burst stamps =
          hn::BitCast(BurstTag{}, hn::LoadU(hn::RebindToUnsigned<BurstTag>{}, touched.stamps));
      const Selection& covered = Selection::of(stamps & every_item(square.covered));
      if (HWY_UNLIKELY(!early_z_->stream(square, stamps, covered, queue_.through(offered))))
        return false;
      groups = covered.count;
    }
    square.stamp.triangle->counts->stamps_empty += touched.count - groups;
    slot_.wake(offered);
    slot_.step(touched.count);
    queue_.pass_freely(groups);
    return true;
  }

  // The stamp that has these lanes. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(Square& square, LaneMask lanes, Cycle offered) {
    return emit(square.stamp, square.covered & lanes, offered, [&](LaneMask heads, Cycle issued) HWY_ATTR {
      return early_z_->step(square, heads, queue_.through(issued));
    });
  }

  HWY_INLINE void end_square(const Square& square) {
    if (square.covered != 0) early_z_->end_square(square);
  }

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    transfer.cycle = emit(stamp, find_quads(extent_, stamp, 1), transfer.cycle,
                          [&](LaneMask heads, Cycle issued) HWY_ATTR {
                            return out.offer({&stamp, whole_quads(heads)}, issued, queue_.due(issued));
                          });
  }

  template <class Offer>
  HWY_INLINE Cycle emit(const Stamp& stamp, LaneMask waiting, Cycle offered, Offer offer) {
    slot_.wake(offered);
    if (waiting == 0) {
      ++stamp.triangle->counts->stamps_empty;
      return slot_.step();
    }
    Cycle issued = 0;
    do {
      const LaneMask heads = take_group(waiting);
      issued = slot_.issue(queue_.room());
      queue_.pass(issued, offer(heads, issued));
    } while (HWY_UNLIKELY(waiting != 0));
    return issued;
  }

  // Returns the first lane of each quad that is not empty.
  template <class Extent>
  HWY_INLINE LaneMask find_quads(Extent extent, const Stamp& stamp, int stamps) {
    Funnel& counts = *stamp.triangle->counts;
    LaneMask covered = 0;
    for (int sample = 0; sample < extent.samples; ++sample) {
      covered |= stamp.coverage[sample];
      counts.samples_covered += count_lanes(stamp.coverage[sample]);
    }
    counts.stamps_tested += stamps;
    counts.pixels_covered += count_lanes(covered);
    counts.quads_emitted += count_lanes(quad_heads(covered));
    return quad_heads(covered);
  }

  HWY_INLINE LaneMask take_group(LaneMask& waiting) const {
    if (HWY_LIKELY(count_lanes(waiting) <= group_quads_)) return std::exchange(waiting, 0);
    const LaneMask before = waiting;
    for (int quad = 0; quad < group_quads_; ++quad) waiting &= waiting - 1;
    return before ^ waiting;
  }

  AnyExtent extent_;
  int group_quads_;
  bool group_holds_stamp_;
  EarlyZUnit* early_z_ = nullptr;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
