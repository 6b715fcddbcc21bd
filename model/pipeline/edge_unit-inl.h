// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EDGE_UNIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EDGE_UNIT_INL_H
#undef RASTERSIM_EDGE_UNIT_INL_H
#else
#define RASTERSIM_EDGE_UNIT_INL_H
#endif

#include "model/pipeline/coverage-inl.h"
#include "model/pipeline/queued_stage.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class EdgeUnit : public QueuedStage<Tile, Stamp> {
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
        pattern_(format) {}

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
    extent_.narrow([&](auto extent) { send_stamps(extent, tile); });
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
  SamplePattern pattern_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
