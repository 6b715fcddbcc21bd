#include "model/pipeline/early_z.h"

#include <deque>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/early_z.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/depth/bounds_reporter-inl.h"
#include "model/pipeline/depth/depth_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EarlyZUnit final : public EarlyZ {
 public:
  EarlyZUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
             const EarlyZWiring& wiring)
      : EarlyZ(name, Buffer::of_stage(machine.early_z.size)),
        wiring_(wiring),
        samples_(format.samples),
        steps_(divide_up(format.samples, machine.early_z.samples_per_cycle)),
        tester_(format, machine, wiring.store.values),
        reporter_(format, machine, wiring.store, wiring.bounds_updates) {}

 private:
  // A group that is in the shader.
  struct LateGroup {
    Triangle triangle;
    Stamp stamp;
    ShaderGroup group;
  };

  void b_transport(Transfer<QuadGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    const Stamp& stamp = *transfer.item->stamp;
    const LaneMask lanes = transfer.item->lanes;
    const DrawContext& draw = *stamp.triangle->tag.draw;
    Funnel& counts = *stamp.triangle->counts;
    const bool decides = draw.state.shader == Shader::kPlain;
    slot_.wake(transfer.cycle);
    slot_.step(steps_ - 1);
    slot_.wait(queue_.room(), head_waits_for_);
    if (!late_.empty()) settle_late_groups(decides);

    const DepthTester::Operation operation{early_test(stamp, draw),
                                           decides && draw.state.depth_write, false};
    ShaderGroup group;
    LaneMask live = 0;
    int live_samples = 0;
    for (int sample = 0; sample < samples_; ++sample) {
      group.live[sample] = tester_.run(stamp, sample, stamp.coverage[sample] & lanes, operation);
      live |= group.live[sample];
      live_samples += count_lanes(group.live[sample]);
    }

    Cycle ready = 0;
    if (wiring_.cache != nullptr && (stamp.hint == DepthHint::kTest || draw.state.depth_write)) {
      ready = wiring_.cache->access(stamp, lanes, operation.write ? group.live.data() : nullptr,
                                    queue_.due(slot_.next()), {slot_, head_waits_for_});
    }
    const Cycle issued = slot_.step();
    const Cycle due = queue_.due(issued);
    const Cycle tested = std::max(due, ready);
    reporter_.note(stamp, decides && live != 0 ? draw.motion : DepthMotion::kNone, tested);
    if (wiring_.log.active()) log_early_test(stamp, lanes, group.live, decides, tested);

    Cycle left = tested;
    if (live != 0) {
      const LaneMask heads = quad_heads(live);
      group.stamp = &stamp;
      group.lanes = whole_quads(heads);
      group.quads = count_lanes(heads);
      group.emitted = transfer.cycle;
      counts.quads_shaded += group.quads;
      counts.pixels_shaded += count_lanes(live);
      if (decides) {
        counts.samples_passed += live_samples;
      } else {
        hold_for_late_test(group);
      }
      left = out.offer(group, issued, tested);
    }
    head_waits_for_ = tested > due ? Stall::kMemory : head_waits_for_;
    head_waits_for_ = left > tested ? Stall::kQueue : head_waits_for_;
    queue_.pass(issued, left);
    transfer.cycle = issued;
  }

  // A shader that discards lets the early test reject, but only where the late writes still to
  // come cannot turn a failure into a pass.
  HWY_INLINE DepthTest early_test(const Stamp& stamp, const DrawContext& draw) const {
    const DepthTest test = draw.state.depth_test;
    if (draw.state.shader == Shader::kPlain) {
      return stamp.hint == DepthHint::kTest ? test : DepthTest::kAlways;
    }
    const bool stale_is_safe =
        late_motion_ == DepthMotion::kNone ||
        (late_motion_ == motion_of(test) && late_motion_ != DepthMotion::kEither);
    return draw.state.shader == Shader::kDiscards && stale_is_safe ? test : DepthTest::kAlways;
  }

  HWY_NOINLINE void log_early_test(const Stamp& stamp, LaneMask lanes, const SampleMasks& live,
                                   bool decides, Cycle cycle) {
    SampleMasks decided;
    SampleMasks passed;
    for (int sample = 0; sample < samples_; ++sample) {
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
  HWY_NOINLINE void settle_late_groups(bool wait_for_all) {
    if (!wait_for_all) return advance(slot_.next());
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
    LaneMask discarded = 0;
    for (LaneMask rest = group.lanes; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      discarded |= LaneMask{draw.state.discards(stamp.x + lane_x(lane), stamp.y + lane_y(lane))}
                   << lane;
    }
    SampleMasks passed;
    LaneMask any_passed = 0;
    for (int sample = 0; sample < samples_; ++sample) {
      const LaneMask live = group.live[sample];
      passed[sample] = tester_.run(stamp, sample, live & ~discarded,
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
      tested = wiring_.cache->access(stamp, group.lanes,
                                     draw.state.depth_write ? passed.data() : nullptr, tested,
                                     {port, Stall::kMemory});
    }
    late_done_ = tested + 1;
    reporter_.note(stamp, any_passed != 0 ? draw.motion : DepthMotion::kNone, tested);
    if (wiring_.log.active()) {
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
  int samples_;
  int steps_;
  Stall head_waits_for_ = Stall::kQueue;  // What last held up the head of the buffer.
  std::deque<LateGroup> late_;
  DepthMotion late_motion_ = DepthMotion::kNone;
  Cycle late_done_ = 0;
  DepthTester tester_;
  BoundsReporter reporter_;
};

EarlyZ* new_early_z(const char* name, const StageContext& context, const EarlyZWiring& wiring) {
  return new EarlyZUnit(name, context.format, context.machine, wiring);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_early_z);

std::unique_ptr<EarlyZ> make_early_z(const char* name, const StageContext& context,
                                     const EarlyZWiring& wiring) {
  return std::unique_ptr<EarlyZ>(HWY_DYNAMIC_DISPATCH(new_early_z)(name, context, wiring));
}

}  // namespace rastersim
#endif
