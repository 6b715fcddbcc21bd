#include "model/pipeline/edge_unit.h"

#include <deque>

#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/shader_sink.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/edge_unit.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/quad_emitter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

template <bool kOneBlock>
class EdgeUnit final : public QueuedStage<Tile, Stamp> {
 public:
  EdgeUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine)
      : QueuedStage(name, Buffer::fifo(machine.edge.size.queue)),
        registers_(Buffer::elastic_registers(machine.edge.size.latency - 1)),
        pattern_(format),
        subpixel_bits_(format.subpixel_bits),
        footprint_(machine.footprint()),
        extent_(format, machine),
        passes_(divide_up(format.samples, machine.edge.samples_per_cycle)) {}

  void begin_frame() override { quad_ = out.template unwatched_receiver<QuadEmitter<kOneBlock>>(); }

  StageCounts take_counts() override {
    StageCounts counts = QueuedStage::take_counts();
    registers_.take_counts(counts);
    return counts;
  }

 private:
  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) override {
    const Tile& tile = *transfer.item;
    const Triangle& triangle = *tile.triangle;
    const Box box = tile.box;
    const auto [width, height] = footprint_;
    slot_.wake(transfer.cycle);

    Stamp stamp;
    stamp.triangle = &triangle;
    stamp.hint = tile.hint;
    EdgeValues row = tile.origin;
    for (Pixel y = align_down(box.y0, height); y < box.y1; y += height) {
      const LaneMask rows = lane_rows(std::max(box.y0 - y, 0), std::min(box.y1 - y, height));
      stamp.y = y;
      stamp.origin = row;
      for (Pixel x = align_down(box.x0, width); x < box.x1; x += width) {
        const LaneMask in_box =
            rows & lane_columns(std::max(box.x0 - x, 0), std::min(box.x1 - x, width));
        stamp.x = x;
        for (int sample = 0; sample < extent_.samples(); ++sample) {
          stamp.coverage[sample] = tile.inside ? in_box : in_box & ~outside(stamp, sample);
        }
        issue(stamp, kOneBlock || tile.inside ? 1 : passes_);
        stamp.origin = triangle.step(stamp.origin, width << subpixel_bits_, 0);
      }
      row = triangle.step(row, 0, height << subpixel_bits_);
    }
    transfer.cycle = slot_.next() - 1;
  }

  // Lanes step by whole pixels, so the subpixel bits of an edge value never change its sign. What
  // is left saturates to 31 bits, further than a stamp's steps reach.
  HWY_INLINE LaneMask outside(const Stamp& stamp, int sample) const {
    constexpr EdgeValue kLimit = EdgeValue{1} << 30;
    const Triangle& triangle = *stamp.triangle;
    const SamplePosition position = pattern_.positions[sample];
    const EdgeValues values = triangle.step(stamp.origin, position.x, position.y);
    std::array<std::int32_t, 3> first;
    for (int i = 0; i < 3; ++i) {
      const EdgeValue pixels = (values[i] + triangle.edges[i].bias) >> subpixel_bits_;
      first[i] = static_cast<std::int32_t>(std::min(std::max(pixels, -kLimit), kLimit));
    }
    LaneMask negative = 0;
    const int lanes = extent_.lanes();
#pragma GCC unroll 4
    for (int lane = 0; lane < lanes; lane += kVectorLanes) {
      IntVector signs = splat(0);
      for (int i = 0; i < 3; ++i) {
        const Edge& edge = triangle.edges[i];
        signs = hn::Or(signs, hn::Add(splat(first[i]), lane_ramp(lane, edge.a, edge.b)));
      }
      negative |= to_bits(hn::Lt(signs, splat(0))) << lane;
    }
    return negative;
  }

  HWY_INLINE void issue(const Stamp& stamp, int passes) {
    for (int pass = 1; pass < passes; ++pass) {
      const Cycle issued = slot_.issue(registers_.room());
      registers_.pass(issued, registers_.due(issued));
    }
    const Cycle issued = slot_.issue(registers_.room());
    const Cycle queued = std::max(registers_.due(issued), queue_.room());
    registers_.pass(issued, queued);
    queue_.pass(queued, offer(out, quad_, stamp, issued, queue_.due(queued)));
  }

  Buffer registers_;
  SamplePattern pattern_;
  int subpixel_bits_;
  StampSize footprint_;
  Extent<kOneBlock> extent_;
  int passes_;
  QuadEmitter<kOneBlock>* quad_ = nullptr;
};

Filter<Tile, Stamp>* new_edge_unit(const char* name, const StageContext& context) {
  return new_unit<EdgeUnit, Filter<Tile, Stamp>>(name, context);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_edge_unit);

std::unique_ptr<Filter<Tile, Stamp>> make_edge_unit(const char* name, const StageContext& context) {
  return std::unique_ptr<Filter<Tile, Stamp>>(HWY_DYNAMIC_DISPATCH(new_edge_unit)(name, context));
}

}  // namespace rastersim
#endif
