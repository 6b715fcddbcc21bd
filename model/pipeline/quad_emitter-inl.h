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

template <bool kOneBlock>
class QuadEmitter final : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.quad.size)),
        extent_(format, machine),
        group_quads_(machine.quad.quads_per_cycle) {}

  void begin_frame() override {
    early_z_ = out.template unwatched_receiver<EarlyZUnit<kOneBlock>>();
  }

  HWY_INLINE Cycle accept(const Stamp& stamp, Cycle offered) {
    Funnel& counts = *stamp.triangle->counts;
    slot_.wake(offered);
    ++counts.stamps_tested;

    LaneMask covered = 0;
    for (int sample = 0; sample < extent_.samples(); ++sample) {
      covered |= stamp.coverage[sample];
      counts.samples_covered += count_lanes(stamp.coverage[sample]);
    }
    if (covered == 0) {
      ++counts.stamps_empty;
      return slot_.step();
    }
    LaneMask waiting = quad_heads(covered);
    counts.pixels_covered += count_lanes(covered);
    counts.quads_emitted += count_lanes(waiting);

    Cycle issued = 0;
    do {
      const LaneMask heads = take_group(waiting);
      issued = slot_.issue(queue_.room());
      send_to(early_z_, queue_, out, {&stamp, whole_quads(heads)}, issued, issued);
    } while (waiting != 0);
    return issued;
  }

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    transfer.cycle = accept(*transfer.item, transfer.cycle);
  }

  HWY_INLINE LaneMask take_group(LaneMask& waiting) const {
    if (HWY_LIKELY(count_lanes(waiting) <= group_quads_)) return std::exchange(waiting, 0);
    const LaneMask before = waiting;
    for (int quad = 0; quad < group_quads_; ++quad) waiting &= waiting - 1;
    return before ^ waiting;
  }

  Extent<kOneBlock> extent_;
  int group_quads_;
  EarlyZUnit<kOneBlock>* early_z_ = nullptr;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
