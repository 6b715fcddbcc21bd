// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EARLY_Z_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EARLY_Z_INL_H
#undef RASTERSIM_EARLY_Z_INL_H
#else
#define RASTERSIM_EARLY_Z_INL_H
#endif

#include "model/pipeline/depth/late_test-inl.h"
#include "model/pipeline/link/burst-inl.h"
#include "model/pipeline/shader_sink.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// A stamp's lanes after the depth test.
struct Tested {
  DepthBuffer::Place place;
  bool needs_lookup;
  LaneMask live;  // The first lane of each quad that has a live sample.
};

// The stamps of a tile that lies in one square, as one wide stamp.
struct Square {
  Stamp stamp;
  const Tile* tile;
  LaneMask covered;  // The first lane of each quad that is not empty.
  Tested tested;
  Cycle reached;  // When early-Z turned to its first group; -1 before that.
  Count groups;   // That early-Z has taken.
};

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

  void begin_frame() override {
    shader_ = out.unwatched_receiver<ShaderSink>();
    logs_ = wiring_.log.active();
  }

  StageCounts take_counts() override {
    StageCounts counts = EarlyZ::take_counts();
    for (const Cycle residence : std::exchange(residences_, {})) counts.residence += residence;
    return counts;
  }

  // A square's groups may come as one wide stamp: begin_square, then stream or a step for each, and
  // end_square. They must need no memory but their one line.
  bool may_take_squares() {
    begin_frame();
    return shader_ != nullptr && extent_.samples == 1 && !writes_through_;
  }
  HWY_INLINE bool takes_squares(const DrawContext& draw) const {
    return draw.state.shader == Shader::kPlain && late_.idle();
  }
  HWY_INLINE bool needs_origin(const Triangle& triangle) const {
    return logs_ || !triangle.depth.fixed_point;
  }

  HWY_INLINE void begin_square(Square& square) {
    const Box& box = square.tile->box;
    reporter_.move_to(*square.stamp.triangle, box.x0, box.y0);
    square.tested = test</*kDecides=*/true>(WholeSquare{}, square.stamp, ~LaneMask{0});
    square.reached = -1;
    square.groups = 0;
  }

  // The stamps have these lanes, and would be offered one a cycle from `start`; each of those that
  // are `covered` is a group. Takes all of the groups, or none if any would wait.
  HWY_INLINE bool stream(Square& square, Burst stamps, const Selection& covered, Cycle start) {
    const Cycle first = start + covered.places[0];
    const Count more = covered.count - 1;
    if (HWY_UNLIKELY(slot_.next() > first || more >= queue_.capacity() ||
                     queue_.room(more) > first + more || !shader_->secure_burst()))
      return false;
    slot_.wake(square.reached = first);
    const Cycle first_test = last_test_ = look_up<true>(WholeSquare{}, square.stamp, square.tested, 1);
    if (HWY_UNLIKELY(slot_.next() > first)) return false;

    slot_.step(covered.count);
    slot_.wake(start + covered.last_place + 1);
    square.groups = covered.count;
    last_test_ = std::max(queue_.through(start + covered.last_place), first_test + more);
    const Burst issued = every_item(start) + covered.places.load();
    const Burst tested = hn::Max(issued + every_item(queue_.through(0)), consecutive(first_test));
    hn::Store(residences_.load() + ((tested - issued) & covered.kept.load()), BurstTag{}, residences_.data());

    const Burst heads = covered.pack(stamps) & covered.kept.load() & every_item(square.tested.live);
    const Selection& live = Selection::of(heads);
    const Triangle& triangle = *square.stamp.triangle;
    ShaderSink::Groups& groups = shader_->groups_of(triangle);
    const Count end = groups.end;
    hn::StoreU(every_item(triangle.tag.id), BurstTag{}, &groups.triangle[end]);
    hn::StoreU(every_item(triangle.tag.entered), BurstTag{}, &groups.entered[end]);
    hn::StoreU(live.pack(issued), BurstTag{}, &groups.emitted[end]);
    hn::StoreU(live.pack(tested), BurstTag{}, &groups.offered[end]);
    hn::StoreU(count_quads(live.pack(heads)), BurstTag{}, &groups.quads[end]);
    groups.end = end + live.count;
    queue_.pass(covered.count, 0, [&](Cycle* left) HWY_ATTR { hn::StoreU(tested, BurstTag{}, left); });
    return true;
  }

  // The group that has these quads. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(Square& square, LaneMask heads, Cycle offered) {
    Cycle reached = square.reached;
    if (square.groups++ > 0) {
      reached = begin_step(WholeSquare{}, offered);
      last_test_ = queue_.due(slot_.next());
    } else if (reached < 0) {
      reached = begin_step(WholeSquare{}, offered);
      last_test_ = look_up</*kDecides=*/true>(WholeSquare{}, square.stamp, square.tested, heads);
    }
    return end_step(*square.stamp.triangle, square.tested.live & heads, reached);
  }

  HWY_INLINE void end_square(const Square& square) {
    if (square.tested.needs_lookup)
      wiring_.cache->hit_again(square.groups - 1, last_test_, *square.stamp.triangle->counts);
    if (HWY_UNLIKELY(logs_)) log(square.stamp, ~LaneMask{0}, true, kMaxLanes);
  }

 private:
  // The product sums the heads of all quads but the first in its top four bits.
  HWY_INLINE static Burst count_quads(Burst heads) {
    const hn::RebindToUnsigned<BurstTag> bits;
    const auto rest = hn::ShiftRight<4>(hn::BitCast(bits, heads)) * hn::Set(bits, quad_heads(~LaneMask{0}));
    return hn::BitCast(BurstTag{}, hn::ShiftRight<60>(rest)) + (heads & every_item(1));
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

    LaneMask live = 0;
    for (int sample = 0; sample < extent.samples; ++sample) {
      const LaneMask passed =
          tester_.run(extent, stamp, place, sample, stamp.coverage[sample] & lanes, operation);
      live |= group_.live[sample] = passed;
      if (kDecides) counts.samples_passed += count_lanes(passed);
    }
    if (kDecides) reporter_.wrote(live);
    counts.quads_shaded += count_lanes(quad_heads(live));
    counts.pixels_shaded += count_lanes(live);
    return {place, wiring_.cache != nullptr && (draw.state.depth_write | !accepted), quad_heads(live)};
  }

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
  HWY_NOINLINE HWY_FLATTEN Cycle accept(Extent extent, const QuadGroup& group, Cycle reached) {
    const Stamp& stamp = *group.stamp;
    reporter_.move_to(*stamp.triangle, stamp.x, stamp.y);
    const Tested tested = test<kDecides>(extent, stamp, group.lanes);
    last_test_ = look_up<kDecides>(extent, stamp, tested, group.lanes);
    if (!kDecides && tested.live != 0) late_.hold(stamp, group_.live);
    group_.stamp = &stamp;
    const Cycle accepted = end_step(*stamp.triangle, tested.live, reached);
    if (logs_) log(stamp, group.lanes, kDecides, extent.lanes);
    return accepted;
  }

  // Takes all steps but the last, and waits for room. Returns when the group was first on offer.
  template <class Extent>
  HWY_INLINE Cycle begin_step(Extent /*unused*/, Cycle offered) {
    slot_.wake(offered);
    offered = slot_.next();
    if (!Extent::kOneSample) slot_.step(steps_ - 1);
    slot_.wait(queue_.room(), head_waits_for_);
    return offered;
  }

  // Waits for what a miss needs, and returns the cycle of the test.
  template <bool kDecides, class Extent>
  HWY_INLINE Cycle look_up(Extent /*unused*/, const Stamp& stamp, const Tested& tested,
                           LaneMask lanes) {
    Cycle ready = 0;
    if (tested.needs_lookup) {
      const bool wrote = kDecides && stamp.triangle->tag.draw->state.depth_write;
      ready = wiring_.cache->access<Extent::kOneSample>(
          stamp, tested.place, lanes, wrote ? group_.live.data() : nullptr,
          queue_.due(slot_.next()), {slot_, queue_.through(0), head_waits_for_});
    }
    const Cycle due = queue_.due(slot_.next());
    head_waits_for_ = ready > due ? Stall::kMemory : head_waits_for_;
    reporter_.send(std::max(due, ready));
    return std::max(due, ready);
  }

  // The last step, and the offer of the live quads to the shader once they are tested.
  HWY_INLINE Cycle end_step(const Triangle& triangle, LaneMask heads, Cycle emitted) {
    const Cycle issued = slot_.step();
    Cycle left = last_test_;
    if (heads != 0) {
      left = HWY_LIKELY(shader_ != nullptr)
                 ? shader_->accept(triangle, count_lanes(heads), emitted, last_test_)
                 : offer(heads, emitted, issued, last_test_);
      if (HWY_UNLIKELY(left > last_test_)) head_waits_for_ = Stall::kQueue;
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
    reporter_.finish();
    reporter_.send(cycle);
    head_waits_for_ = Stall::kQueue;
    return cycle;
  }

  EarlyZWiring wiring_;
  AnyExtent extent_;
  int steps_;
  bool writes_through_;
  Stall head_waits_for_ = Stall::kQueue;  // What last held up the head of the buffer.
  bool logs_ = false;
  Cycle last_test_ = 0;
  BurstValues residences_{};
  ShaderSink* shader_ = nullptr;
  ShaderGroup group_{};
  DepthTester tester_;
  BoundsReporter reporter_;
  LateTest late_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
