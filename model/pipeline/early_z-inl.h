// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EARLY_Z_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EARLY_Z_INL_H
#undef RASTERSIM_EARLY_Z_INL_H
#else
#define RASTERSIM_EARLY_Z_INL_H
#endif

#include "model/pipeline/depth/late_test-inl.h"
#include "model/pipeline/extent.h"
#include "model/pipeline/shader_sink.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EarlyZUnit : public EarlyZ {
 public:
  EarlyZUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
             const EarlyZWiring& wiring)
      : EarlyZ(name, Buffer::of_stage(machine.early_z.size)),
        wiring_(wiring),
        extent_(format, machine),
        tester_(format, wiring.store.values),
        reporter_(format, machine, wiring.store, wiring.bounds_updates),
        late_(extent_, wiring_, tester_, reporter_),
        steps_(divide_up(format.samples, machine.early_z.samples_per_cycle)) {}

  void begin_frame() override {
    shader_ = out.unwatched_receiver<ShaderSink>();
    logs_ = wiring_.log.active();
  }

 protected:
  HWY_INLINE bool needs_line(const DrawContext& draw, DepthHint hint) const {
    return wiring_.cache != nullptr && (draw.state.depth_write || hint == DepthHint::kTest);
  }

  // Takes all steps but the last, and waits for room. Returns when the slot reached the group.
  template <class Extent>
  HWY_INLINE Cycle begin_step(Extent /*unused*/, Cycle offered) {
    slot_.wake(offered);
    offered = slot_.next();
    if (!Extent::kOneSample) slot_.step(steps_ - 1);
    slot_.wait(queue_.room(), blame());
    return offered;
  }

  // For a wait behind the head of the buffer.
  HWY_INLINE Stall blame() const { return memory_held_head_ ? Stall::kMemory : Stall::kQueue; }

  // The cycle of the next group's test, if its lines are there from `ready`.
  HWY_INLINE Cycle test_when(Cycle ready) {
    const Cycle due = queue_.due(slot_.next());
    memory_held_head_ |= ready > due;
    return std::max(due, ready);
  }

  // The last step, and the offer of the live quads to the shader once they are tested.
  HWY_INLINE Cycle end_step(const Triangle& triangle, LaneMask heads, Cycle emitted, Cycle tested) {
    const Cycle issued = slot_.step();
    Cycle left = tested;
    if (heads != 0) {
      left = HWY_LIKELY(shader_ != nullptr)
                 ? shader_->accept(triangle, count_lanes(heads), emitted, tested)
                 : offer(heads, emitted, issued, tested);
      if (HWY_UNLIKELY(left > tested)) memory_held_head_ = false;
    }
    queue_.pass(issued, left);
    return issued;
  }

  EarlyZWiring wiring_;
  AnyExtent extent_;
  DepthTester tester_;
  BoundsReporter reporter_;
  LateTest late_;
  ShaderSink* shader_ = nullptr;
  bool logs_ = false;

 private:
  // A stamp's lanes after the test.
  struct Tested {
    DepthBuffer::Place place;
    LaneMask live;  // The first lane of each quad that has a live sample.
  };

  void b_transport(Transfer<QuadGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    const QuadGroup& group = *transfer.item;
    const Cycle reached = begin_step(extent_, transfer.cycle);
    if (group.stamp->triangle->tag.draw->state.shader != Shader::kPlain) {
      advance(slot_.next());
      transfer.cycle = accept</*kDecides=*/false>(extent_, group, reached);
      return;
    }
    // A draw that is decided early waits for every late test before it.
    if (!late_.idle()) slot_.wait(finish_late_tests(0), Stall::kOrder);
    transfer.cycle = extent_.narrow(
        [&](auto extent) { return accept</*kDecides=*/true>(extent, group, reached); });
  }

  template <bool kDecides, class Extent>
  HWY_NOINLINE HWY_FLATTEN Cycle accept(Extent extent, const QuadGroup& group, Cycle reached) {
    const Stamp& stamp = *group.stamp;
    const DrawContext& draw = *stamp.triangle->tag.draw;
    reporter_.before_test(stamp);
    const auto [place, live] = test<kDecides>(extent, stamp, group.lanes);
    Cycle ready = 0;
    if (needs_line(draw, stamp.hint)) {
      const bool wrote = kDecides && draw.state.depth_write;
      ready = wiring_.cache->access<Extent::kOneSample>(
          stamp, place, group.lanes, wrote ? group_.live.data() : nullptr, queue_.due(slot_.next()),
          {slot_, queue_.through(0), blame()});
    }
    const Cycle tested = test_when(ready);
    reporter_.after_test(stamp, kDecides && live != 0, tested);
    if (!kDecides && live != 0) late_.hold(stamp, group_.live);
    group_.stamp = &stamp;
    const Cycle accepted = end_step(*stamp.triangle, live, reached, tested);
    if (logs_) log(stamp, group.lanes, kDecides, tested, extent.lanes);
    return accepted;
  }

  // Unless it decides, the test only rejects.
  template <bool kDecides, class Extent>
  HWY_INLINE Tested test(Extent extent, const Stamp& stamp, LaneMask lanes) {
    const DrawContext& draw = *stamp.triangle->tag.draw;
    Funnel& counts = *stamp.triangle->counts;
    const bool accepted = stamp.hint != DepthHint::kTest;
    const bool compares = kDecides ? !accepted : late_.allows_early_rejects(draw.state);
    const DepthTester::Operation operation{compares ? draw.state.depth_test : DepthTest::kAlways,
                                           kDecides && draw.state.depth_write, false};
    const DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);
    const auto [live, samples] =
        tester_.run(extent, stamp, place, stamp.coverage, lanes, operation, group_.live);
    if (kDecides) counts.samples_passed += samples;
    counts.quads_shaded += count_lanes(quad_heads(live));
    counts.pixels_shaded += count_lanes(live);
    return {place, quad_heads(live)};
  }

  HWY_NOINLINE Cycle offer(LaneMask heads, Cycle emitted, Cycle issued, Cycle tested) {
    group_.lanes = whole_quads(heads);
    group_.quads = count_lanes(heads);
    group_.emitted = emitted;
    return out.offer(group_, issued, tested);
  }

  HWY_NOINLINE void log(const Stamp& stamp, LaneMask lanes, bool decides, Cycle tested,
                        int stride) {
    SampleMasks decided;
    SampleMasks passed;
    for (int sample = 0; sample < extent_.samples; ++sample) {
      decided[sample] = stamp.coverage[sample] & lanes & (decides ? lanes : ~group_.live[sample]);
      passed[sample] = decides ? group_.live[sample] : 0;
    }
    wiring_.log.depth_result(stamp, wiring_.engine, tested, false, decided, passed,
                             tester_.depths(), stride);
  }

  // Returns the first cycle in which the stage and the shader are empty.
  HWY_NOINLINE Cycle finish_late_tests(Cycle cycle) {
    cycle = QueuedStage::drain(cycle);
    late_.run_until(cycle);
    return std::max(cycle, late_.done());
  }

  void advance(Cycle cycle) override {
    out.advance(cycle);
    if (!late_.idle()) late_.run_until(cycle);
  }

  Cycle drain(Cycle cycle) override {
    cycle = finish_late_tests(cycle);
    reporter_.finish(cycle);
    memory_held_head_ = false;
    return cycle;
  }

  int steps_;
  bool memory_held_head_ = false;  // It was the last to hold up the buffer, and not the shader.
  ShaderGroup group_{};
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
