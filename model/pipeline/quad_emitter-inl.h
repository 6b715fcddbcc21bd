// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_QUAD_EMITTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_QUAD_EMITTER_INL_H
#undef RASTERSIM_QUAD_EMITTER_INL_H
#else
#define RASTERSIM_QUAD_EMITTER_INL_H
#endif

#include "model/pipeline/extent.h"
#include "model/pipeline/queued_stage.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class QuadEmitter : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.quad.size)),
        extent_(format, machine),
        group_quads_(machine.quad.quads_per_cycle) {}

 protected:
  // What some stamps cover.
  struct Covered {
    // Returns the first lane of each quad that is not empty.
    template <class Extent>
    HWY_INLINE LaneMask add(Extent extent, const LaneMask* coverage, Count stamp_count) {
      LaneMask lanes = 0;
      for (int sample = 0; sample < extent.samples; ++sample) {
        lanes |= coverage[sample];
        samples += count_lanes(coverage[sample]);
      }
      stamps += stamp_count;
      pixels += count_lanes(lanes);
      quads += count_lanes(quad_heads(lanes));
      return quad_heads(lanes);
    }

    HWY_INLINE void count(Funnel& counts) const {
      counts.stamps_tested += stamps;
      counts.quads_emitted += quads;
      counts.pixels_covered += pixels;
      counts.samples_covered += samples;
    }

    Count stamps = 0;
    Count quads = 0;
    Count pixels = 0;
    Count samples = 0;
  };

  // The steps of a stamp whose quads are `waiting`. `offer` returns when early-Z accepts a group.
  template <class Offer>
  HWY_INLINE Cycle emit(Funnel& counts, LaneMask waiting, Cycle offered, Offer offer) {
    slot_.wake(offered);
    if (waiting == 0) {
      ++counts.stamps_empty;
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

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    Funnel& counts = *stamp.triangle->counts;
    Covered covered;
    const LaneMask quads = covered.add(extent_, stamp.coverage.data(), 1);
    covered.count(counts);
    transfer.cycle =
        emit(counts, quads, transfer.cycle, [&](LaneMask heads, Cycle issued) HWY_ATTR {
          return out.offer({&stamp, whole_quads(heads)}, issued, queue_.due(issued));
        });
  }

  HWY_INLINE LaneMask take_group(LaneMask& waiting) const {
    if (HWY_LIKELY(count_lanes(waiting) <= group_quads_)) return std::exchange(waiting, 0);
    const LaneMask before = waiting;
    for (int quad = 0; quad < group_quads_; ++quad) waiting &= waiting - 1;
    return before ^ waiting;
  }

  AnyExtent extent_;
  int group_quads_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
