// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_LATE_TEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_LATE_TEST_INL_H
#undef RASTERSIM_LATE_TEST_INL_H
#else
#define RASTERSIM_LATE_TEST_INL_H
#endif

#include <deque>

#include "model/pipeline/depth/bounds_reporter-inl.h"
#include "model/pipeline/depth/depth_test-inl.h"
#include "model/pipeline/early_z.h"
#include "model/pipeline/extent.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Holds the groups whose depth test is decided after the shader, and tests each as it leaves. It
// has a port of its own into the cache, so it takes no step of early-Z's issue slot.
class LateTest {
 public:
  LateTest(AnyExtent extent, const EarlyZWiring& wiring, DepthTester& tester,
           BoundsReporter& reporter)
      : extent_(extent), wiring_(wiring), tester_(tester), reporter_(reporter) {}

  bool idle() const { return held_.empty(); }

  // The first cycle after the last test so far.
  Cycle done() const { return done_; }

  // A shader that discards lets the early test reject, but only where the late writes still to
  // come cannot turn a failure into a pass.
  bool allows_early_rejects(const DrawState& state) const {
    const bool same_way = motion_ == motion_of(state.depth_test) && motion_ != DepthMotion::kEither;
    return state.shader == Shader::kDiscards && (motion_ == DepthMotion::kNone || same_way);
  }

  HWY_NOINLINE void hold(const Stamp& stamp, const SampleMasks& live) {
    Held& held = held_.emplace_back(*stamp.triangle, stamp, live);
    held.stamp.triangle = &held.triangle;
    motion_ = motion_ | held.triangle.tag.draw->motion;
  }

  // Tests the groups that have left the shader by `cycle`.
  HWY_NOINLINE void run_until(Cycle cycle) {
    wiring_.shader_exits.deliver(cycle, [this](Cycle exit, std::monostate) {
      test(held_.front().stamp, held_.front().live, exit);
      held_.pop_front();
    });
    if (idle()) motion_ = DepthMotion::kNone;
  }

 private:
  struct Held {
    Triangle triangle;
    Stamp stamp;
    SampleMasks live;
  };

  static LaneMask discarded_lanes(const Stamp& stamp, LaneMask lanes) {
    const DrawState& state = stamp.triangle->tag.draw->state;
    LaneMask discarded = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      discarded |= LaneMask{state.discards(stamp.x + lane_x(lane), stamp.y + lane_y(lane))} << lane;
    }
    return discarded;
  }

  HWY_NOINLINE void test(const Stamp& stamp, const SampleMasks& live, Cycle exit) {
    const DrawContext& draw = *stamp.triangle->tag.draw;
    const DrawState& state = draw.state;
    Funnel& counts = *stamp.triangle->counts;
    const DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);
    LaneMask lanes = 0;
    for (int sample = 0; sample < extent_.samples; ++sample) lanes |= live[sample];
    const LaneMask discarded = discarded_lanes(stamp, lanes);

    reporter_.before_test(stamp);
    SampleMasks passed;
    const auto [written, samples] = tester_.run(
        extent_, stamp, place, live, lanes & ~discarded,
        {state.depth_test, state.depth_write, state.shader == Shader::kWritesDepth}, passed);
    counts.samples_passed += samples;
    for (int sample = 0; sample < extent_.samples; ++sample) {
      counts.samples_discarded += count_lanes(live[sample] & discarded);
      counts.samples_failed_late += count_lanes(live[sample] & ~discarded & ~passed[sample]);
    }

    Cycle tested = std::max(exit, done_ - 1);
    if (wiring_.cache != nullptr) {
      IssueSlot port;
      port.wake(exit);
      tested =
          wiring_.cache->access(stamp, place, lanes, state.depth_write ? passed.data() : nullptr,
                                tested, {port, 0, Stall::kMemory});
    }
    done_ = tested + 1;
    reporter_.after_test(stamp, written != 0, tested);
    if (wiring_.log.active()) {
      wiring_.log.depth_result(stamp, wiring_.engine, tested, true, live, passed, tester_.depths(),
                               extent_.lanes);
    }
  }

  AnyExtent extent_;
  const EarlyZWiring& wiring_;
  DepthTester& tester_;
  BoundsReporter& reporter_;
  std::deque<Held> held_;
  DepthMotion motion_ = DepthMotion::kNone;  // Of the held groups.
  Cycle done_ = 0;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
