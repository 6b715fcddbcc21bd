#pragma once

#include <deque>
#include <vector>

#include "model/pipeline/bin_map.h"
#include "model/pipeline/edge_setup.h"
#include "model/pipeline/memory/port.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {

// Tiled mode's front end. During a pass it culls each triangle and lists it in the bins that it
// may touch, a bin a cycle. When the pass ends it reads the lists back, and sends each entry to
// setup, bounded by its bin. It also moves tiled mode's depth stores.
class Tiler final : public QueuedStage<ScreenTriangle, ScreenTriangle, SharedSlot> {
 public:
  // `store_counts` gets the depth stores, which are no draw's.
  Tiler(const sc_core::sc_module_name& name, const StageContext& context, MemoryPort& port,
        Funnel& store_counts);

 private:
  // Where an engine is in its bins.
  struct Cursor {
    std::vector<int> bins;
    std::size_t bin = 0;
    std::size_t entry = 0;
    Count work = 0;  // Stamps in the boxes that it has been sent.
  };

  void b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle /*unused*/) override {}
  Cycle drain(Cycle cycle) override;

  void write(int bytes, Funnel& counts);
  void write_burst(std::uint64_t address, int bytes);
  std::vector<Cursor> plan_bins();
  void draw_entry(Cursor& cursor, Cycle lists_ready);
  void store_depth(int bin);

  FrameFormat format_;
  Machine::Tiler settings_;
  bool fast_clear_;
  int engines_;
  StampSize footprint_;
  SharedSlot::Share cost_;
  BinMap bins_;
  EdgeSetup edges_;
  MemoryPort& port_;
  Funnel& store_counts_;
  TransferQueue writes_;
  Buffer prefetched_;

  std::uint64_t bin_bytes_;
  std::uint64_t list_address_;  // Past the depth buffer.
  std::uint64_t list_bytes_ = 0;
  std::deque<ScreenTriangle> triangles_;  // Their bounds are their bounding boxes.
  std::vector<std::vector<std::uint32_t>> lists_;
};

}  // namespace rastersim
