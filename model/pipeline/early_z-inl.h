// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EARLY_Z_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EARLY_Z_INL_H
#undef RASTERSIM_EARLY_Z_INL_H
#else
#define RASTERSIM_EARLY_Z_INL_H
#endif

#include <deque>

#include "model/pipeline/depth/bounds_reporter-inl.h"
#include "model/pipeline/depth/depth_test-inl.h"
#include "model/pipeline/shader_sink.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

template <bool kOneBlock>
class EarlyZUnit final : public EarlyZ {
 public:
  EarlyZUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
             const EarlyZWiring& wiring)
      : EarlyZ(name, Buffer::of_stage(machine.early_z.size)),
        wiring_(wiring),
        extent_(format, machine),
        steps_(divide_up(format.samples, machine.early_z.samples_per_cycle)),
        tester_(format, machine, wiring.store.values),
        reporter_(format, machine, wiring.store, wiring.bounds_updates) {}

  void begin_frame() override {
    shader_ = out.template unwatched_receiver<ShaderSink>();
    logging_ = wiring_.log.active();
  }

  HWY_INLINE Cycle accept(const QuadGroup& group, Cycle offered) {
    slot_.wake(offered);
    offered = slot_.next();
    if (!kOneBlock) slot_.step(steps_ - 1);
    slot_.wait(queue_.room(), head_waits_for_);
    if (HWY_UNLIKELY(group.stamp->triangle->tag.draw->state.shader != Shader::kPlain)) {
      return test_before_late_shader(*group.stamp, group.lanes, offered);
    }
    if (HWY_UNLIKELY(!late_.empty())) wait_for_late_groups();
    return test</*kDecides=*/true>(*group.stamp, group.lanes, offered);
  }

 private:
  // A group that is in the shader.
  struct LateGroup {
    Triangle triangle;
    Stamp stamp;
    ShaderGroup group;
  };

  void b_transport(Transfer<QuadGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    transfer.cycle = accept(*transfer.item, transfer.cycle);
  }

  // The group's last step. Unless it decides, the test only rejects.
  template <bool kDecides>
  HWY_INLINE Cycle test(const Stamp& stamp, LaneMask lanes, Cycle offered) {
    const DrawContext& draw = *stamp.triangle->tag.draw;
    Funnel& counts = *stamp.triangle->counts;
    const bool accepted = stamp.hint != DepthHint::kTest;
    const bool write = kDecides && draw.state.depth_write;
    const DepthTest function = accepted || (!kDecides && !may_reject_early(draw))
                                   ? DepthTest::kAlways
                                   : draw.state.depth_test;
    const DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);

    ShaderGroup group;
    LaneMask live = 0;
    for (int sample = 0; sample < extent_.samples(); ++sample) {
      const LaneMask passed = tester_.run(stamp, place, sample, stamp.coverage[sample] & lanes,
                                          {function, write, false});
      live |= group.live[sample] = passed;
      if (kDecides) counts.samples_passed += count_lanes(passed);
    }

    Cycle ready = 0;
    if (wiring_.cache != nullptr && (draw.state.depth_write || !accepted)) {
      ready =
          wiring_.cache->access<kOneBlock>(stamp, place, lanes, write ? group.live.data() : nullptr,
                                           queue_.due(slot_.next()), {slot_, head_waits_for_});
    }
    const Cycle issued = slot_.step();
    const Cycle due = queue_.due(issued);
    const Cycle tested = std::max(due, ready);
    head_waits_for_ = ready > due ? Stall::kMemory : head_waits_for_;
    reporter_.note(stamp, tested);
    if (HWY_UNLIKELY(logging_)) log_early_test(stamp, lanes, group.live, kDecides, tested);

    Cycle left = tested;
    if (live != 0) {
      const LaneMask heads = quad_heads(live);
      group.stamp = &stamp;
      group.lanes = whole_quads(heads);
      group.quads = count_lanes(heads);
      group.emitted = offered;
      counts.quads_shaded += group.quads;
      counts.pixels_shaded += count_lanes(live);
      if (kDecides) {
        reporter_.moved(draw.motion);
      } else {
        hold_for_late_test(group);
      }
      left = HWY_LIKELY(shader_ != nullptr) ? shader_->accept(group, tested)
                                            : out.offer(group, issued, tested);
      if (left > tested) head_waits_for_ = Stall::kQueue;
    }
    queue_.pass(issued, left);
    return issued;
  }

  HWY_NOINLINE Cycle test_before_late_shader(const Stamp& stamp, LaneMask lanes, Cycle offered) {
    advance(slot_.next());
    return test</*kDecides=*/false>(stamp, lanes, offered);
  }

  // A shader that discards lets the early test reject, but only where the late writes still to
  // come cannot turn a failure into a pass.
  bool may_reject_early(const DrawContext& draw) const {
    const bool same_way =
        late_motion_ == motion_of(draw.state.depth_test) && late_motion_ != DepthMotion::kEither;
    return draw.state.shader == Shader::kDiscards &&
           (late_motion_ == DepthMotion::kNone || same_way);
  }

  HWY_NOINLINE void log_early_test(const Stamp& stamp, LaneMask lanes, const SampleMasks& live,
                                   bool decides, Cycle cycle) {
    SampleMasks decided;
    SampleMasks passed;
    for (int sample = 0; sample < extent_.samples(); ++sample) {
      decided[sample] = stamp.coverage[sample] & lanes & (decides ? lanes : ~live[sample]);
      passed[sample] = decides ? live[sample] : 0;
    }
    wiring_.log.depth_result(stamp, wiring_.engine, cycle, false, decided, passed,
                             tester_.depths());
  }

  HWY_NOINLINE void hold_for_late_test(const ShaderGroup& group) {
    LateGroup& held = late_.emplace_back(*group.stamp->triangle, *group.stamp, group);
    held.stamp.triangle = &held.triangle;
    late_motion_ = late_motion_ | held.triangle.tag.draw->motion;
  }

  // A draw that is decided early waits for every late test before it.
  HWY_NOINLINE void wait_for_late_groups() {
    slot_.wait(finish_late_groups(std::max(slot_.next(), queue_.empty_at())), Stall::kOrder);
  }

  Cycle finish_late_groups(Cycle cycle) {
    cycle = out.drain(cycle);
    run_late_tests(cycle);
    return std::max(cycle, late_done_);
  }

  void run_late_tests(Cycle until) {
    wiring_.shader_exits.deliver(until, [this](Cycle exit, std::monostate) {
      late_test(late_.front().stamp, late_.front().group, exit);
      late_.pop_front();
    });
    if (late_.empty()) late_motion_ = DepthMotion::kNone;
  }

  // It has a port of its own into the cache, so it takes no step of the issue slot.
  HWY_NOINLINE void late_test(const Stamp& stamp, const ShaderGroup& group, Cycle exit) {
    const DrawContext& draw = *stamp.triangle->tag.draw;
    Funnel& counts = *stamp.triangle->counts;
    const DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);
    LaneMask discarded = 0;
    for (LaneMask rest = group.lanes; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      discarded |= LaneMask{draw.state.discards(stamp.x + lane_x(lane), stamp.y + lane_y(lane))}
                   << lane;
    }
    SampleMasks passed;
    LaneMask any_passed = 0;
    for (int sample = 0; sample < extent_.samples(); ++sample) {
      const LaneMask live = group.live[sample];
      passed[sample] = tester_.run(stamp, place, sample, live & ~discarded,
                                   {draw.state.depth_test, draw.state.depth_write,
                                    draw.state.shader == Shader::kWritesDepth});
      any_passed |= passed[sample];
      counts.samples_discarded += count_lanes(live & discarded);
      counts.samples_failed_late += count_lanes(live & ~discarded & ~passed[sample]);
      counts.samples_passed += count_lanes(passed[sample]);
    }

    Cycle tested = std::max(exit, late_done_ - 1);
    if (wiring_.cache != nullptr) {
      IssueSlot port;
      port.wake(exit);
      tested = wiring_.cache->access(stamp, place, group.lanes,
                                     draw.state.depth_write ? passed.data() : nullptr, tested,
                                     {port, Stall::kMemory});
    }
    late_done_ = tested + 1;
    reporter_.note(stamp, tested);
    if (any_passed != 0) reporter_.moved(draw.motion);
    if (logging_) {
      wiring_.log.depth_result(stamp, wiring_.engine, tested, true, group.live, passed,
                               tester_.depths());
    }
  }

  void advance(Cycle cycle) override {
    out.advance(cycle);
    run_late_tests(cycle);
  }

  Cycle drain(Cycle cycle) override {
    cycle = finish_late_groups(std::max({cycle, slot_.next(), queue_.empty_at()}));
    reporter_.report(cycle);
    head_waits_for_ = Stall::kQueue;
    return cycle;
  }

  EarlyZWiring wiring_;
  Extent<kOneBlock> extent_;
  int steps_;
  bool logging_ = false;
  Stall head_waits_for_ = Stall::kQueue;  // What last held up the head of the buffer.
  std::deque<LateGroup> late_;
  DepthMotion late_motion_ = DepthMotion::kNone;
  Cycle late_done_ = 0;
  ShaderSink* shader_ = nullptr;
  DepthTester<kOneBlock> tester_;
  BoundsReporter reporter_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
