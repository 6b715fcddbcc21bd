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
  // Where every stamp takes one pass, the registers and the FIFO are one buffer.
  EdgeUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine)
      : QueuedStage(name, kOneBlock ? Buffer::of_stage(machine.edge.size)
                                    : Buffer::fifo(machine.edge.size.queue)),
        registers_(Buffer::elastic_registers(machine.edge.size.latency - 1)),
        pattern_(format),
        subpixel_bits_(format.subpixel_bits),
        footprint_(machine.footprint()),
        extent_(format, machine),
        passes_(divide_up(format.samples, machine.edge.samples_per_cycle)) {}

  void begin_frame() override { quad_ = out.template unwatched_receiver<QuadEmitter<kOneBlock>>(); }

  StageCounts take_counts() override {
    StageCounts counts;
    registers_.take_counts(counts);
    counts.items = 0;
    return counts += QueuedStage::take_counts();
  }

 private:
  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) override {
    const Tile& tile = *transfer.item;
    const Box& box = tile.box;
    const auto [width, height] = footprint_;
    const Pixel left = align_down(box.x0, width);
    const Pixel right = align_down(box.x1 - 1, width);
    const Pixel bottom = align_down(box.y1 - 1, height);
    const LaneMask first_columns = lane_columns(box.x0 - left, width);
    const LaneMask last_columns = lane_columns(0, box.x1 - right);
    const LaneMask last_rows = lane_rows(0, box.y1 - bottom);
    slot_.wake(transfer.cycle);
    if (!tile.inside) prepare_lanes(*tile.triangle);

    Stamp stamp;
    stamp.triangle = tile.triangle;
    stamp.hint = tile.hint;
    stamp.x = left;
    stamp.y = align_down(box.y0, height);
    stamp.origin = tile.origin;
    LaneMask rows = lane_rows(box.y0 - stamp.y, height);
    for (;;) {
      const bool ends_row = stamp.x == right;
      const LaneMask in_box = rows & (stamp.y == bottom ? last_rows : rows) &
                              (stamp.x == left ? first_columns : lane_columns(0, width)) &
                              (ends_row ? last_columns : rows);
      for (int sample = 0; sample < extent_.samples(); ++sample) {
        stamp.coverage[sample] = tile.inside ? in_box : in_box & ~outside(stamp.origin, sample);
      }
      issue(stamp, tile.inside ? 1 : passes_);

      if (!ends_row) {
        stamp.x += width;
        stamp.origin = tile.triangle->step(stamp.origin, width << subpixel_bits_, 0);
      } else if (stamp.y != bottom) {
        stamp.x = left;
        stamp.y += height;
        stamp.origin = tile.triangle->step(stamp.origin, (left - right) << subpixel_bits_,
                                           height << subpixel_bits_);
        rows = lane_rows(0, height);
      } else {
        break;
      }
    }
    transfer.cycle = slot_.next() - 1;
  }

  // What each sample and each lane adds to the edge values at a stamp's origin.
  HWY_INLINE void prepare_lanes(const Triangle& triangle) {
    const int lanes = extent_.lanes();
    for (int i = 0; i < 3; ++i) {
      const Edge edge = triangle.edges[i];
      for (int sample = 0; sample < extent_.samples(); ++sample) {
        const SamplePosition position = pattern_.positions[sample];
        sample_offsets_[sample][i] =
            EdgeValue{edge.a} * position.x + EdgeValue{edge.b} * position.y + edge.bias;
      }
#pragma GCC unroll 4
      for (int lane = 0; lane < lanes; lane += kVectorLanes) {
        hn::Store(lane_ramp(lane, edge.a, edge.b), Ints{}, &lane_offsets_[i][lane]);
      }
    }
  }

  // Lanes step by whole pixels, so the subpixel bits of an edge value never change its sign. What
  // is left saturates to 31 bits, further than a stamp's steps reach.
  HWY_INLINE LaneMask outside(const EdgeValues& origin, int sample) const {
    constexpr EdgeValue kLimit = EdgeValue{1} << 30;
    EdgeValues first;
    for (int i = 0; i < 3; ++i)
      first[i] = (origin[i] + sample_offsets_[sample][i]) >> subpixel_bits_;
    if (HWY_UNLIKELY(((first[0] + kLimit) | (first[1] + kLimit) | (first[2] + kLimit)) >> 31 !=
                     0)) {
      for (EdgeValue& value : first) value = std::clamp(value, -kLimit, kLimit);
    }
    LaneMask negative = 0;
    const int lanes = extent_.lanes();
#pragma GCC unroll 4
    for (int lane = 0; lane < lanes; lane += kVectorLanes) {
      IntVector signs = splat(0);
      for (int i = 0; i < 3; ++i) {
        const IntVector offsets = hn::Load(Ints{}, &lane_offsets_[i][lane]);
        signs = hn::Or(signs, hn::Add(splat(static_cast<std::int32_t>(first[i])), offsets));
      }
      negative |= to_bits(hn::Lt(signs, splat(0))) << lane;
    }
    return negative;
  }

  HWY_INLINE void issue(const Stamp& stamp, int passes) {
    for (int pass = 1; !kOneBlock && pass < passes; ++pass) {
      const Cycle issued = slot_.issue(registers_.room());
      registers_.pass(issued, registers_.due(issued));
    }
    const Cycle issued = slot_.issue(kOneBlock ? queue_.room() : registers_.room());
    const Cycle queued = kOneBlock ? issued : std::max(registers_.due(issued), queue_.room());
    if (!kOneBlock) registers_.pass(issued, queued);
    send_to(quad_, queue_, out, stamp, issued, queued);
  }

  Buffer registers_;
  SamplePattern pattern_;
  int subpixel_bits_;
  StampSize footprint_;
  Extent<kOneBlock> extent_;
  int passes_;
  QuadEmitter<kOneBlock>* quad_ = nullptr;
  std::array<EdgeValues, kMaxSamples> sample_offsets_{};
  alignas(64) std::array<std::array<std::int32_t, kMaxLanes>, 3> lane_offsets_{};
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
