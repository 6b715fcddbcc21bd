// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EARLY_Z_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EARLY_Z_TILES_INL_H
#undef RASTERSIM_EARLY_Z_TILES_INL_H
#else
#define RASTERSIM_EARLY_Z_TILES_INL_H
#endif

#include "model/pipeline/batch/burst-inl.h"
#include "model/pipeline/batch/tile_test-inl.h"
#include "model/pipeline/early_z-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Early-Z, which can also take a batch's tiles. Each either streams, or takes a step for each group
// and then end_steps.
class BatchEarlyZ final : public EarlyZUnit {
 public:
  BatchEarlyZ(const sc_core::sc_module_name& name, const FrameFormat& format,
              const Machine& machine, const EarlyZWiring& wiring)
      : EarlyZUnit(name, format, machine, wiring),
        writes_through_(wiring.cache != nullptr && !machine.zcache.write_back),
        only_engine_(machine.engines.count == 1),
        test_(format, wiring_, reporter_) {}

  StageCounts take_counts() override {
    StageCounts counts = EarlyZUnit::take_counts();
    for (const Cycle residence : std::exchange(residences_, {})) counts.residence += residence;
    return counts;
  }

  // A tile's groups must need no memory but one line, and be decided here.
  bool may_take_batches() {
    begin_frame();
    return shader_ != nullptr && extent_.samples == 1 && !writes_through_;
  }
  bool may_stream() const { return queue_.capacity() >= kBurst; }
  HWY_INLINE bool takes_batch(const DrawContext& draw) const {
    return draw.state.shader == Shader::kPlain && late_.idle();
  }

  HWY_INLINE void work_out(std::span<TileWork* const> tiles, const DrawContext& draw) {
    reporter_.settle();
    test_.run(tiles, draw, logs_);
  }

  // The tile's stamps would be offered one a cycle from `start`, and those that are not empty are a
  // group each. Takes all of the groups, or none if any would wait. Room comes at least a cycle
  // apart, so the last group's tells for all.
  HWY_INLINE bool stream(const TileWork& tile, const DrawContext& draw, Funnel& counts,
                         Cycle start) {
    const Selection& groups = *tile.groups;
    const Cycle first = start + groups.places[0];
    const Count more = groups.count - 1;
    if (HWY_UNLIKELY(slot_.next() > first || queue_.room(more) > first + more ||
                     !shader_->secure_burst()))
      return false;
    slot_.run_until(first);
    DepthCache::Way* way = nullptr;
    const Cycle first_test = look_up(tile, draw, counts, way);
    if (HWY_UNLIKELY(slot_.next() >
                     first)) {  // A miss has held the slot: step() goes on from here.
      begun_ = {first, first_test, way};
      return false;
    }

    const Cycle last = start + groups.last_place;
    slot_.run_until(last + 1);
    slot_.count_steps(groups.count);
    const Cycle last_test = std::max(queue_.through(last), first_test + groups.count - 1);
    if (way != nullptr) DepthCache::use(*way, groups.count, last_test, counts);
    const Burst issued = consecutive(start);
    const Burst tested = hn::Max(issued + every_item(queue_.through(0)),
                                 every_item(first_test) + load(groups.ranks));
    store(load(residences_) + (pack(groups, tested - issued) & load(groups.kept)),
          residences_.data());
    if (tile.passed != 0) send_burst(tile, issued, tested);
    queue_.pass(groups.count, [&](Cycle* left) HWY_ATTR { store(pack(groups, tested), left); });
    if (HWY_UNLIKELY(logs_)) test_.log(tile, last_test);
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
    if (begun_.way != nullptr)
      DepthCache::use(*begun_.way, begun_.groups, begun_.tested, *tile.triangle->counts);
    if (logs_) test_.log(tile, begun_.tested);
    begun_ = {};
  }

 private:
  // The tile that is taking its steps: the latest group's cycles, and its line.
  struct Begun {
    Cycle reached = -1;
    Cycle tested = 0;
    DepthCache::Way* way = nullptr;
    Count groups = 0;
  };

  // One look-up serves all of the tile's groups. Returns the cycle of the first one's test.
  HWY_INLINE Cycle look_up(const TileWork& tile, const DrawContext& draw, Funnel& counts,
                           DepthCache::Way*& way) {
    Cycle ready = 0;
    if (needs_line(draw, tile.hint)) {
      way = &wiring_.cache->find(tile.square, tile.hint, counts,
                                 {slot_, queue_.through(0), blame(), only_engine_});
      ready = way->needed_until;
      if (tile.passed != 0 && draw.state.depth_write)
        DepthCache::write_plane(*way, tile.triangle->tag.id, tile.passed);
    }
    const Cycle tested = test_when(ready);
    reporter_.after_test(tile, draw, tested);
    return tested;
  }

  HWY_INLINE void send_burst(const TileWork& tile, Burst issued, Burst tested) {
    const Count first = shader_->add(*tile.triangle, tile.live->count);
    ShaderSink::Groups& groups = shader_->groups();
    const Burst emitted = pack(*tile.live, issued);
    const Burst offered = pack(*tile.live, tested);
    store(emitted, &groups.emitted[first]);
    store(offered, &groups.offered[first]);
    store(hn::LoadU(BurstTag{}, tile.live_quads.data()), &groups.quads[first]);
  }

  bool writes_through_;
  bool only_engine_;
  Begun begun_;
  BurstValues residences_{};  // Of the groups that streamed.
  TileTest test_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
