#include "model/pipeline/quad_emitter.h"

#include "model/pipeline/queued_stage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/quad_emitter.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class QuadEmitter final : public QueuedStage<Stamp, QuadGroup> {
 public:
  QuadEmitter(const sc_core::sc_module_name& name, const StageContext& context)
      : QueuedStage(name, Buffer::of_stage(context.machine.quad.size)),
        samples_(context.format.samples),
        group_quads_(context.machine.quad.quads_per_cycle) {}

 private:
  void b_transport(Transfer<Stamp>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item;
    Funnel& counts = *stamp.triangle->counts;
    slot_.wake(transfer.cycle);
    ++counts.stamps_tested;

    LaneMask covered = 0;
    for (int sample = 0; sample < samples_; ++sample) {
      covered |= stamp.coverage[sample];
      counts.samples_covered += count_lanes(stamp.coverage[sample]);
    }
    if (covered == 0) {
      ++counts.stamps_empty;
      transfer.cycle = slot_.step();
      return;
    }
    LaneMask waiting = quad_heads(covered);
    counts.pixels_covered += count_lanes(covered);
    counts.quads_emitted += count_lanes(waiting);

    while (count_lanes(waiting) > group_quads_) {
      LaneMask rest = waiting;
      for (int quad = 0; quad < group_quads_; ++quad) rest &= rest - 1;
      emit(stamp, waiting ^ rest);
      waiting = rest;
    }
    transfer.cycle = emit(stamp, waiting);
  }

  HWY_INLINE Cycle emit(const Stamp& stamp, LaneMask heads) {
    const Cycle issued = slot_.issue(queue_.room());
    send({&stamp, whole_quads(heads)}, issued);
    return issued;
  }

  int samples_;
  int group_quads_;
};

Filter<Stamp, QuadGroup>* new_quad_emitter(const char* name, const StageContext& context) {
  return new QuadEmitter(name, context);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_quad_emitter);

std::unique_ptr<Filter<Stamp, QuadGroup>> make_quad_emitter(const char* name,
                                                            const StageContext& context) {
  return std::unique_ptr<Filter<Stamp, QuadGroup>>(
      HWY_DYNAMIC_DISPATCH(new_quad_emitter)(name, context));
}

}  // namespace rastersim
#endif
