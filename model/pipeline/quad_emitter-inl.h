// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_QUAD_EMITTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_QUAD_EMITTER_INL_H
#undef RASTERSIM_QUAD_EMITTER_INL_H
#else
#define RASTERSIM_QUAD_EMITTER_INL_H
#endif

#include "model/pipeline/early_z-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class QuadEmitter final : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.quad.size)),
        extent_(format, machine),
        group_quads_(machine.quad.quads_per_cycle) {}

  void begin_frame() override { early_z_ = out.unwatched_receiver<EarlyZUnit>(); }

  // A tile whose stamps are going through.
  struct Square {
    const Stamp& stamp;
    LaneMask heads;
    EarlyZUnit::Tested tested;
    int groups;
  };

  // Whether a tile of this draw can go through begin_square, step for each stamp, and end_square.
  HWY_INLINE bool takes_square(const DrawContext& draw) const {
    return early_z_ != nullptr && early_z_->takes_square(draw);
  }

  HWY_INLINE Square begin_square(const Stamp& stamp, int stamps) {
    Square square{stamp, find_quads(WholeSquare{}, stamp, stamps), {}, 0};
    if (square.heads != 0)
      square.tested = early_z_->test</*kDecides=*/true>(WholeSquare{}, stamp, ~LaneMask{0});
    return square;
  }

  // The timing of the stamp that has these lanes. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(Square& square, LaneMask lanes, Cycle offered) {
    return emit(square, square.stamp, square.heads & lanes, offered);
  }

  HWY_INLINE void end_square(const Square& square) {
    if (square.heads != 0) early_z_->end_square(square.stamp, square.tested, square.groups);
  }

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    transfer.cycle = emit(stamp, stamp, find_quads(extent_, stamp, 1), transfer.cycle);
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

  template <class Source>
  HWY_INLINE Cycle emit(Source& source, const Stamp& stamp, LaneMask waiting, Cycle offered) {
    slot_.wake(offered);
    if (waiting == 0) {
      ++stamp.triangle->counts->stamps_empty;
      return slot_.step();
    }
    Cycle issued = 0;
    do {
      const LaneMask heads = take_group(waiting);
      issued = slot_.issue(queue_.room());
      queue_.pass(issued, offer(source, heads, issued));
    } while (HWY_UNLIKELY(waiting != 0));
    return issued;
  }

  HWY_INLINE LaneMask take_group(LaneMask& waiting) const {
    if (HWY_LIKELY(count_lanes(waiting) <= group_quads_)) return std::exchange(waiting, 0);
    const LaneMask before = waiting;
    for (int quad = 0; quad < group_quads_; ++quad) waiting &= waiting - 1;
    return before ^ waiting;
  }

  HWY_INLINE Cycle offer(const Stamp& stamp, LaneMask heads, Cycle issued) {
    return out.offer({&stamp, whole_quads(heads)}, issued, queue_.due(issued));
  }

  // Early-Z's own slot keeps offers a cycle apart.
  HWY_INLINE Cycle offer(Square& square, LaneMask heads, Cycle issued) {
    const Cycle offered = queue_.through(issued);
    if (square.groups++ == 0)
      return early_z_->step</*kFirst=*/true>(square.stamp, square.tested, heads, offered);
    return early_z_->step</*kFirst=*/false>(square.stamp, square.tested, heads, offered);
  }

  AnyExtent extent_;
  int group_quads_;
  EarlyZUnit* early_z_ = nullptr;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
