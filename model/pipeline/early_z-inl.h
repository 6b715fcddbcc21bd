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

  // A batch's tile is worked out, and then either streams or takes a step for each group. Its groups
  // must need no memory but their one line.
  bool may_take_batches() {
    begin_frame();
    return shader_ != nullptr && extent_.samples == 1 && !writes_through_;
  }
  bool may_stream() const { return queue_.capacity() >= kBurst; }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const {
    return draw.state.shader == Shader::kPlain && late_.idle();
  }

  // Hi-Z only ever rejects what would fail here, so the test need not wait for its verdict.
  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw) {
    reporter_.settle();
    first_tile_ = tiles[0];
    if (logs_) logged_depths_.resize(std::max<std::size_t>(logged_depths_.size(), tiles.back() + 1 - first_tile_));
    Count samples = 0;
    Count quads = 0;
    const auto test_all = [&](const Comparer& comparer, DepthMotion motion) HWY_ATTR {
      for (TileWork* const tile : tiles) {
        Bound bound(motion);
        const LaneMask passed = tile->passed = tester_.run(*tile, comparer, logs_ ? depths_of(*tile) : nullptr,
                                                           [&](IntVector stored) HWY_ATTR { bound.add(stored); });
        samples += count_lanes(passed);
        quads += count_lanes(quad_heads(passed));
        tile->bound = HWY_LIKELY(reporter_.is_one_square(tile->box)) ? bound.value() : reporter_.bound_in_part(*tile, motion);
      }
    };
    if (draw.state.depth_write) {
      test_all(Comparer(draw.state.depth_test, true), draw.motion);
    } else {
      test_all(Comparer(draw.state.depth_test, false), DepthMotion::kNone);
    }
    Funnel& counts = *tiles[0]->triangle->counts;
    counts.samples_passed += samples;
    counts.pixels_shaded += samples;
    counts.quads_shaded += quads;
  }

  // `stamps` are the lanes of the tile's.
  HWY_INLINE static void find_live(TileWork& tile, Burst stamps) {
    const Burst heads = stamps & every_item(quad_heads(tile.passed));
    tile.live = &select(heads);
    store(pack(*tile.live, count_quads(heads)), tile.live_quads.data());
  }

  // The tile's stamps would be offered one a cycle from `start`, and those that are not empty are a
  // group each. Takes all of the groups, or none if any would wait.
  HWY_INLINE bool stream(const TileWork& tile, const DrawContext& draw, Funnel& counts, Cycle start) {
    const Selection& groups = *tile.groups;
    const Cycle first = start + groups.places[0];
    const Count more = groups.count - 1;
    if (HWY_UNLIKELY(slot_.next() > first || queue_.room(more) > first + more || !shader_->secure_burst()))
      return false;
    slot_.run_until(first);
    DepthCache::Way* way = nullptr;
    const Cycle first_test = look_up(tile, draw, counts, way);
    if (HWY_UNLIKELY(slot_.next() > first)) {
      begun_ = {first, first_test, way};
      return false;
    }

    const Cycle last = start + groups.last_place;
    slot_.run_until(last + 1);
    slot_.count_steps(groups.count);
    const Cycle last_test = std::max(queue_.through(last), first_test + groups.count - 1);
    if (way != nullptr) DepthCache::use(*way, groups.count, last_test, counts);
    const Burst issued = consecutive(start);
    const Burst tested = hn::Max(issued + every_item(queue_.through(0)), every_item(first_test) + load(groups.ranks));
    store(load(residences_) + (pack(groups, tested - issued) & load(groups.kept)), residences_.data());
    if (tile.passed != 0) send_burst(tile, issued, tested);
    queue_.pass(groups.count, [&](Cycle* left) HWY_ATTR { store(pack(groups, tested), left); });
    if (HWY_UNLIKELY(logs_)) log(tile, last_test);
    return true;
  }

  // The group that has these quads. Returns the cycle of acceptance.
  HWY_INLINE Cycle step(const TileWork& tile, LaneMask heads, Cycle offered) {
    const Triangle& triangle = *tile.triangle;
    if (begun_.groups++ > 0) {
      begun_.reached = begin_step(OneSample{}, offered);
      begun_.tested = queue_.due(slot_.next());
    } else if (begun_.reached < 0) {
      begun_.reached = begin_step(OneSample{}, offered);
      begun_.tested = look_up(tile, *triangle.tag.draw, *triangle.counts, begun_.way);
    }
    return end_step(triangle, quad_heads(tile.passed) & heads, begun_.reached, begun_.tested);
  }

  HWY_INLINE void end_steps(const TileWork& tile) {
    if (begun_.way != nullptr) DepthCache::use(*begun_.way, begun_.groups, begun_.tested, *tile.triangle->counts);
    if (logs_) log(tile, begun_.tested);
    begun_ = {};
  }

 private:
  // A batch's tile that is taking its steps: the latest group's cycles, and its line.
  struct Begun {
    Cycle reached = -1;
    Cycle tested = 0;
    DepthCache::Way* way = nullptr;
    Count groups = 0;
  };

  struct alignas(64) SquareDepths : std::array<DepthCode, kMaxLanes> {};

  // A stamp's lanes after the test.
  struct Tested {
    DepthBuffer::Place place;
    LaneMask live;  // The first lane of each quad that has a live sample.
  };

  HWY_INLINE DepthCode* depths_of(const TileWork& tile) {
    return logged_depths_[&tile - first_tile_].data();
  }

  HWY_INLINE bool needs_line(const DrawContext& draw, DepthHint hint) const {
    return wiring_.cache != nullptr && (draw.state.depth_write || hint == DepthHint::kTest);
  }

  // For a batch's tile. Returns the cycle of its first test.
  HWY_INLINE Cycle look_up(const TileWork& tile, const DrawContext& draw, Funnel& counts, DepthCache::Way*& way) {
    Cycle ready = 0;
    if (needs_line(draw, tile.hint)) {
      way = &wiring_.cache->find(tile.square, tile.hint, counts, {slot_, queue_.through(0), blame()});
      ready = way->needed_until;
      if (tile.passed != 0 && draw.state.depth_write) DepthCache::write_plane(*way, tile.triangle->tag.id, tile.passed);
    }
    const Cycle tested = test_when(ready);
    reporter_.after_test(tile, draw.motion, tested);
    return tested;
  }

  HWY_INLINE void send_burst(const TileWork& tile, Burst issued, Burst tested) {
    ShaderSink::Groups& groups = shader_->groups_of(*tile.triangle);
    const Count end = std::exchange(groups.end, groups.end + tile.live->count);
    const Burst emitted = pack(*tile.live, issued);
    const Burst offered = pack(*tile.live, tested);
    const TriangleTag tag = tile.triangle->tag;
    store(every_item(tag.id), &groups.triangle[end]);
    store(every_item(tag.entered), &groups.entered[end]);
    store(emitted, &groups.emitted[end]);
    store(offered, &groups.offered[end]);
    store(hn::LoadU(BurstTag{}, tile.live_quads.data()), &groups.quads[end]);
  }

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
    const DepthBuffer::Place place = wiring_.store.values.place_of(stamp.x, stamp.y);
    const auto [live, samples] = tester_.run(extent, stamp, place, stamp.coverage, lanes, operation, group_.live);
    if (kDecides) counts.samples_passed += samples;
    counts.quads_shaded += count_lanes(quad_heads(live));
    counts.pixels_shaded += count_lanes(live);
    return {place, quad_heads(live)};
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
    transfer.cycle = extent_.narrow([&](auto extent) { return accept</*kDecides=*/true>(extent, group, offered); });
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
          stamp, place, group.lanes, wrote ? group_.live.data() : nullptr,
          queue_.due(slot_.next()), {slot_, queue_.through(0), blame()});
    }
    const Cycle tested = test_when(ready);
    reporter_.after_test(stamp, kDecides && live != 0, tested);
    if (!kDecides && live != 0) late_.hold(stamp, group_.live);
    group_.stamp = &stamp;
    const Cycle accepted = end_step(*stamp.triangle, live, reached, tested);
    if (logs_) log(stamp, group.lanes, kDecides, tested, extent.lanes);
    return accepted;
  }

  // Takes all steps but the last, and waits for room. Returns when the group was first on offer.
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

  HWY_NOINLINE Cycle offer(LaneMask heads, Cycle emitted, Cycle issued, Cycle tested) {
    group_.lanes = whole_quads(heads);
    group_.quads = count_lanes(heads);
    group_.emitted = emitted;
    return out.offer(group_, issued, tested);
  }

  HWY_NOINLINE void log(const Stamp& stamp, LaneMask lanes, bool decides, Cycle tested, int stride) {
    SampleMasks decided;
    SampleMasks passed;
    for (int sample = 0; sample < extent_.samples; ++sample) {
      decided[sample] = stamp.coverage[sample] & lanes & (decides ? lanes : ~group_.live[sample]);
      passed[sample] = decides ? group_.live[sample] : 0;
    }
    wiring_.log.depth_result(stamp, wiring_.engine, tested, false, decided, passed,
                             tester_.depths(), stride);
  }

  HWY_NOINLINE void log(const TileWork& tile, Cycle tested) {
    Stamp stamp;
    stamp.triangle = tile.triangle;
    stamp.x = align_down(tile.box.x0, 8);
    stamp.y = align_down(tile.box.y0, 8);
    stamp.origin = tile.region->edges.at(stamp.x, stamp.y);
    stamp.coverage[0] = tile.covered;
    group_.live[0] = tile.passed;
    wiring_.log.depth_result(stamp, wiring_.engine, tested, false, stamp.coverage, group_.live, depths_of(tile), kMaxLanes);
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

  EarlyZWiring wiring_;
  AnyExtent extent_;
  int steps_;
  bool writes_through_;
  bool memory_held_head_ = false;  // Or else the shader was the last to.
  bool logs_ = false;
  Begun begun_;
  const TileWork* first_tile_ = nullptr;
  std::vector<SquareDepths> logged_depths_;  // By tile, from that one.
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
