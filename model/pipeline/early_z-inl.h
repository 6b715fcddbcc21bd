// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EARLY_Z_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EARLY_Z_INL_H
#undef RASTERSIM_EARLY_Z_INL_H
#else
#define RASTERSIM_EARLY_Z_INL_H
#endif

#include "model/pipeline/depth/late_test-inl.h"
#include "model/pipeline/shader_sink.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EarlyZUnit final : public EarlyZ {
 public:
  EarlyZUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
             const EarlyZWiring& wiring)
      : EarlyZ(name, Buffer::of_stage(machine.early_z.size)),
        wiring_(wiring),
        extent_(format, machine),
        steps_(divide_up(format.samples, machine.early_z.samples_per_cycle)),
        writes_through_(wiring.cache != nullptr && !machine.zcache.write_back),
        tester_(format, wiring.store.values),
        reporter_(format, machine, wiring.store, wiring.bounds_updates),
        late_(extent_, wiring_, tester_, reporter_) {}

  void begin_frame() override { shader_ = out.unwatched_receiver<ShaderSink>(); }

  // A stamp's lanes after the test.
  struct Tested {
    DepthBuffer::Place place;
    bool needs_lookup;
    LaneMask live;  // In any sample.
    LaneMask heads;
  };

  // Whether a tile of this draw can go through test, step for each group, and end_square.
  HWY_INLINE bool takes_square(const DrawContext& draw) const {
    return draw.state.shader == Shader::kPlain && late_.idle() && !writes_through_ &&
           shader_ != nullptr;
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
    constexpr bool kSquare = std::is_same_v<Extent, WholeSquare>;
    DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);
    if (kSquare) place.lane = 0;

    reporter_.move_to<kSquare>(stamp);
    LaneMask live = 0;
    for (int sample = 0; sample < extent.samples; ++sample) {
      const LaneMask passed =
          tester_.run(extent, stamp, place, sample, stamp.coverage[sample] & lanes, operation);
      live |= group_.live[sample] = passed;
      if (kDecides) counts.samples_passed += count_lanes(passed);
    }
    if (kDecides) reporter_.wrote(draw.motion, live);
    counts.quads_shaded += count_lanes(quad_heads(live));
    counts.pixels_shaded += count_lanes(live);
    return {place, wiring_.cache != nullptr && (draw.state.depth_write | !accepted), live,
            quad_heads(live)};
  }

  // The timing of a square's group. Returns the cycle of acceptance.
  template <bool kFirst>
  HWY_INLINE Cycle step(const Stamp& square, const Tested& tested, LaneMask heads, Cycle offered) {
    offered = begin_step(WholeSquare{}, offered);
    const Cycle ready =
        kFirst ? look_up</*kDecides=*/true>(WholeSquare{}, square, tested, heads) : 0;
    return end_step<kFirst>(*square.triangle, tested.heads & heads, offered, ready);
  }

  HWY_INLINE void end_square(const Stamp& square, const Tested& tested, int groups) {
    if (tested.needs_lookup)
      wiring_.cache->hit_again(tested.place, groups - 1, last_test_, *square.triangle->counts);
    if (HWY_UNLIKELY(wiring_.log.active())) log(square, ~LaneMask{0}, true, kMaxLanes);
  }

 private:
  void b_transport(Transfer<QuadGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    const QuadGroup& group = *transfer.item;
    const Cycle offered = begin_step(extent_, transfer.cycle);
    if (group.stamp->triangle->tag.draw->state.shader != Shader::kPlain) {
      advance(slot_.next());
      transfer.cycle = accept</*kDecides=*/false>(extent_, group, offered);
      return;
    }
    // A draw that is decided early waits for every late test before it.
    if (!late_.idle()) slot_.wait(finish_late_tests(0), Stall::kOrder);
    transfer.cycle = extent_.is_one_block() ? accept</*kDecides=*/true>(OneBlock{}, group, offered)
                                            : accept</*kDecides=*/true>(extent_, group, offered);
  }

  template <bool kDecides, class Extent>
  HWY_NOINLINE Cycle accept(Extent extent, const QuadGroup& group, Cycle offered) {
    const Stamp& stamp = *group.stamp;
    const Tested tested = test<kDecides>(extent, stamp, group.lanes);
    const Cycle ready = look_up<kDecides>(extent, stamp, tested, group.lanes);
    if (!kDecides && tested.live != 0) late_.hold(stamp, group_.live);
    group_.stamp = &stamp;
    const Cycle accepted = end_step<true>(*stamp.triangle, tested.heads, offered, ready);
    if (wiring_.log.active()) log(stamp, group.lanes, kDecides, extent.lanes);
    return accepted;
  }

  // Takes all steps but the last, and waits for room. Returns when the group was first on offer.
  template <class Extent>
  HWY_INLINE Cycle begin_step(Extent /*unused*/, Cycle offered) {
    slot_.wake(offered);
    offered = slot_.next();
    if (!Extent::kOneSample) slot_.step(steps_ - 1);
    if (HWY_UNLIKELY(queue_.room() > slot_.next())) slot_.wait(queue_.room(), head_waits_for_);
    return offered;
  }

  // Returns the cycle in which the lines are there.
  template <bool kDecides, class Extent>
  HWY_INLINE Cycle look_up(Extent /*unused*/, const Stamp& stamp, const Tested& tested,
                           LaneMask lanes) {
    if (!tested.needs_lookup) return 0;
    const bool wrote = kDecides && stamp.triangle->tag.draw->state.depth_write;
    return wiring_.cache->access<Extent::kOneSample>(
        stamp, tested.place, lanes, wrote ? group_.live.data() : nullptr, queue_.due(slot_.next()),
        {slot_, queue_.through(0), head_waits_for_});
  }

  // The last step, the wait for the lines, and the offer of the live quads to the shader.
  template <bool kAfterLookup>
  HWY_INLINE Cycle end_step(const Triangle& triangle, LaneMask heads, Cycle offered, Cycle ready) {
    const Cycle issued = slot_.step();
    Cycle tested = queue_.due(issued);
    if (kAfterLookup) {
      head_waits_for_ = ready > tested ? Stall::kMemory : head_waits_for_;
      tested = std::max(tested, ready);
      reporter_.send(tested);
    }
    last_test_ = tested;
    Cycle left = tested;
    if (heads != 0) {
      left = HWY_LIKELY(shader_ != nullptr)
                 ? shader_->accept(triangle, count_lanes(heads), offered, tested)
                 : offer(heads, offered, issued, tested);
      if (HWY_UNLIKELY(left > tested)) head_waits_for_ = Stall::kQueue;
    }
    queue_.pass(issued, left);
    return issued;
  }

  HWY_NOINLINE Cycle offer(LaneMask heads, Cycle emitted, Cycle issued, Cycle tested) {
    group_.lanes = whole_quads(heads);
    group_.quads = count_lanes(heads);
    group_.emitted = emitted;
    return out.offer(group_, issued, tested);
  }

  HWY_NOINLINE void log(const Stamp& stamp, LaneMask lanes, bool decides, int stride) {
    SampleMasks decided;
    SampleMasks passed;
    for (int sample = 0; sample < extent_.samples; ++sample) {
      decided[sample] = stamp.coverage[sample] & lanes & (decides ? lanes : ~group_.live[sample]);
      passed[sample] = decides ? group_.live[sample] : 0;
    }
    wiring_.log.depth_result(stamp, wiring_.engine, last_test_, false, decided, passed,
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
    reporter_.leave_tile();
    reporter_.send(cycle);
    head_waits_for_ = Stall::kQueue;
    return cycle;
  }

  EarlyZWiring wiring_;
  AnyExtent extent_;
  int steps_;
  bool writes_through_;
  Stall head_waits_for_ = Stall::kQueue;  // What last held up the head of the buffer.
  Cycle last_test_ = 0;
  ShaderSink* shader_ = nullptr;
  ShaderGroup group_{};
  DepthTester tester_;
  BoundsReporter reporter_;
  LateTest late_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
