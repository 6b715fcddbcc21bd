#include "model/pipeline/edge_unit.h"

#include <deque>

#include "model/pipeline/sample_pattern.h"
#include "model/pipeline/shader_sink.h"
#include "model/pipeline/square_stamps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/edge_unit.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/coverage-inl.h"
#include "model/pipeline/quad_emitter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EdgeUnit final : public QueuedStage<Tile, Stamp> {
 public:
  // Where every stamp takes one pass, the registers and the FIFO are one buffer.
  EdgeUnit(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine)
      : QueuedStage(name, format.samples <= machine.edge.samples_per_cycle
                              ? Buffer::of_stage(machine.edge.size)
                              : Buffer::fifo(machine.edge.size.queue)),
        registers_(Buffer::elastic_registers(machine.edge.size.latency - 1)),
        passes_(divide_up(format.samples, machine.edge.samples_per_cycle)),
        subpixel_bits_(format.subpixel_bits),
        footprint_(machine.footprint()),
        extent_(format, machine),
        tiles_are_squares_(format.samples == 1 && machine.leaf_tile() == 8),
        stamps_(footprint_),
        coverage_(format) {}

  void begin_frame() override {
    quad_ = tiles_are_squares_ ? out.unwatched_receiver<QuadEmitter>() : nullptr;
  }

  StageCounts take_counts() override {
    StageCounts counts;
    registers_.take_counts(counts);
    counts.items = 0;
    return counts += QueuedStage::take_counts();
  }

 private:
  void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) override {
    const Tile& tile = *transfer.item;
    slot_.wake(transfer.cycle);
    if (HWY_LIKELY(quad_ != nullptr && quad_->takes_square(*tile.triangle->tag.draw))) {
      send_square(tile);
    } else if (extent_.is_one_block()) {
      send_stamps(OneBlock{}, tile);
    } else {
      send_stamps(extent_, tile);
    }
    transfer.cycle = slot_.next() - 1;
  }

  template <class Extent>
  HWY_NOINLINE void send_stamps(Extent extent, const Tile& tile) {
    const Box& box = tile.box;
    const auto [width, height] = footprint_;
    if (!tile.inside) coverage_.prepare(extent, *tile.triangle);
    Stamp stamp;
    EdgeValues row = tile.origin;
    for (Pixel y = align_down(box.y0, height); y < box.y1; y += height) {
      EdgeValues origin = row;
      for (Pixel x = align_down(box.x0, width); x < box.x1; x += width) {
        cover(extent, tile, {x, y, x + width, y + height}, origin, stamp);
        issue(stamp, tile.inside ? 1 : passes_);
        origin = tile.triangle->step(origin, width << subpixel_bits_, 0);
      }
      row = tile.triangle->step(row, 0, height << subpixel_bits_);
    }
  }

  HWY_INLINE void send_square(const Tile& tile) {
    const Box& box = tile.box;
    const Pixel x = align_down(box.x0, 8);
    const Pixel y = align_down(box.y0, 8);
    const Box pixels{x, y, x + 8, y + 8};
    const EdgeValues origin =
        Region{tile.triangle, box, tile.origin}.origin_of(pixels, footprint_, subpixel_bits_);
    if (!tile.inside) coverage_.prepare(WholeSquare{}, *tile.triangle);
    Stamp wide;
    cover(WholeSquare{}, tile, pixels, origin, wide);

    unsigned stamps = stamps_.touched({box.x0 - x, box.y0 - y, box.x1 - x, box.y1 - y});
    QuadEmitter& quad = *quad_;
    QuadEmitter::Square square = quad.begin_square(wide, count_lanes(stamps));
    do {
      const Cycle issued = slot_.issue(queue_.room());
      queue_.pass(issued, quad.step(square, stamps_.lanes(std::countr_zero(stamps)),
                                    queue_.through(issued)));
    } while ((stamps &= stamps - 1) != 0);
    quad.end_square(square);
  }

  // Fills in the stamp that has these pixels.
  template <class Extent>
  HWY_INLINE void cover(Extent extent, const Tile& tile, const Box& pixels,
                        const EdgeValues& origin, Stamp& stamp) const {
    const Box part = std::is_same_v<Extent, WholeSquare> ? tile.box : intersect(tile.box, pixels);
    const LaneMask in_box = lane_columns(part.x0 - pixels.x0, part.x1 - pixels.x0) &
                            lane_rows(part.y0 - pixels.y0, part.y1 - pixels.y0);
    stamp.triangle = tile.triangle;
    stamp.x = pixels.x0;
    stamp.y = pixels.y0;
    stamp.origin = origin;
    stamp.hint = tile.hint;
    for (int sample = 0; sample < extent.samples; ++sample) {
      stamp.coverage[sample] =
          tile.inside ? in_box : in_box & ~coverage_.outside(extent, origin, sample);
    }
  }

  HWY_INLINE void issue(const Stamp& stamp, int passes) {
    if (passes_ == 1) return send(stamp, slot_.issue(queue_.room()));
    for (int pass = 1; pass < passes; ++pass) {
      const Cycle issued = slot_.issue(registers_.room());
      registers_.pass(issued, registers_.due(issued));
    }
    const Cycle issued = slot_.issue(registers_.room());
    const Cycle queued = std::max(registers_.due(issued), queue_.room());
    registers_.pass(issued, queued);
    queue_.pass(queued, out.offer(stamp, issued, queue_.due(queued)));
  }

  Buffer registers_;
  int passes_;
  int subpixel_bits_;
  StampSize footprint_;
  AnyExtent extent_;
  bool tiles_are_squares_;
  QuadEmitter* quad_ = nullptr;
  SquareStamps stamps_;
  Coverage coverage_;
};

Filter<Tile, Stamp>* new_edge_unit(const char* name, const StageContext& context) {
  return new EdgeUnit(name, context.format, context.machine);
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
