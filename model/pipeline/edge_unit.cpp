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
        tile_fits_square_(machine.leaf_tile() <= 8),
        pattern_(format),
        stamps_(footprint_, subpixel_bits_) {}

  void begin_frame() override {
    quad_ = out.unwatched_receiver<QuadEmitter>();
    if (quad_ != nullptr && !quad_->may_take_squares()) quad_ = nullptr;
  }

  StageCounts take_counts() override {
    StageCounts counts;
    registers_.take_counts(counts);
    counts.items = 0;
    return counts += QueuedStage::take_counts();
  }

 private:
  HWY_FLATTEN void b_transport(Transfer<Tile>& transfer, sc_core::sc_time& /*unused*/) override {
    const Tile& tile = *transfer.item;
    slot_.wake(transfer.cycle);
    if (HWY_LIKELY(quad_ != nullptr && quad_->takes_squares(*tile.triangle->tag.draw))) {
      HWY_LIKELY(tile_fits_square_) ? send_square(tile) : send_squares(tile);
    } else {
      extent_.is_one_block() ? send_stamps(OneBlock{}, tile) : send_stamps(extent_, tile);
    }
    transfer.cycle = slot_.next() - 1;
  }

  template <class Extent>
  HWY_NOINLINE HWY_FLATTEN void send_stamps(Extent extent, const Tile& tile) {
    const Box& box = tile.box;
    const auto [width, height] = footprint_;
    const Coverage coverage(extent, *tile.triangle, pattern_, subpixel_bits_);
    Stamp stamp;
    stamp.triangle = tile.triangle;
    stamp.hint = tile.hint;
    EdgeValues row = tile.origin;
    for (stamp.y = align_down(box.y0, height); stamp.y < box.y1; stamp.y += height) {
      const LaneMask rows =
          lane_rows(std::max(box.y0 - stamp.y, 0), std::min(box.y1 - stamp.y, height));
      stamp.origin = row;
      for (stamp.x = align_down(box.x0, width); stamp.x < box.x1; stamp.x += width) {
        const LaneMask in_box =
            rows & lane_columns(std::max(box.x0 - stamp.x, 0), std::min(box.x1 - stamp.x, width));
        for (int sample = 0; sample < extent.samples; ++sample) {
          stamp.coverage[sample] =
              tile.inside ? in_box : in_box & ~coverage.outside(stamp.origin, sample);
        }
        issue(stamp, tile.inside ? 1 : passes_);
        stamp.origin = tile.triangle->step(stamp.origin, width << subpixel_bits_, 0);
      }
      row = tile.triangle->step(row, 0, height << subpixel_bits_);
    }
  }

  // A row of a large tile's stamps crosses several squares.
  HWY_NOINLINE HWY_FLATTEN void send_squares(const Tile& tile) {
    const Box& box = tile.box;
    for (Pixel y = align_down(box.y0, footprint_.height); y < box.y1; y += footprint_.height) {
      for (Pixel x = align_down(box.x0, 8); x < box.x1; x += 8) {
        const Box part = intersect(box, {x, y, x + 8, y + footprint_.height});
        send_square({tile.triangle, part, origin_of(tile, part), tile.inside, tile.hint});
      }
    }
  }

  HWY_INLINE EdgeValues origin_of(const Tile& tile, const Box& part) const {
    return Region{tile.triangle, tile.box, tile.origin}.origin_of(part, footprint_, subpixel_bits_);
  }

  // The tile lies in one square. Its stamps are worked out as one wide stamp, and then timed.
  HWY_INLINE void send_square(const Tile& tile) {
    const SquareStamps::Touched touched = stamps_.touched(tile.box);
    Square& square = square_;
    Stamp& wide = square.stamp;
    square.tile = &tile;
    wide.triangle = tile.triangle;
    wide.hint = tile.hint;
    wide.x = align_down(tile.box.x0, 8);
    wide.y = align_down(tile.box.y0, 8);
    wide.coverage[0] = touched.box;
    if (HWY_UNLIKELY(quad_->needs_origin(*tile.triangle))) {
      wide.origin = origin_of(tile, {wide.x, wide.y});
    }
    if (!tile.inside) {
      const SamplePosition sample{pattern_.positions[0].x - touched.first.x,
                                  pattern_.positions[0].y - touched.first.y};
      wide.coverage[0] &= ~outside_in_square(*tile.triangle, tile.origin, sample, subpixel_bits_);
    }

    quad_->begin_square(square, touched.count);
    if (HWY_LIKELY(touched.count <= kBurst && quad_->stream(square, touched, queue_.through(slot_.next())))) {
      slot_.step(touched.count);
      queue_.pass_freely(touched.count);
    } else {
      step_through(square, touched.stamps, touched.count);
    }
    quad_->end_square(square);
  }

  HWY_NOINLINE HWY_FLATTEN void step_through(Square& square, const LaneMask* stamps, int count) {
    for (const LaneMask lanes : std::span(stamps, count)) {
      const Cycle issued = slot_.issue(queue_.room());
      queue_.pass(issued, quad_->step(square, lanes, queue_.through(issued)));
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
  bool tile_fits_square_;
  QuadEmitter* quad_ = nullptr;  // If it may take squares.
  SamplePattern pattern_;
  SquareStamps stamps_;
  Square square_{};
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
