#pragma once

#include <vector>

#include "model/pipeline/bin_map.h"
#include "model/pipeline/link/buffer.h"
#include "model/pipeline/link/issue_slot.h"
#include "model/pipeline/walker.h"

namespace rastersim {

// Offers a triangle to the queue of each engine that owns a bin under its box, and moves on when
// the last accepts. A queue gives its walker the triangle's bins one at a time.
//
// Triangles are held here, and the engine that is furthest behind always runs next. That keeps the
// engines' memory requests close to time order.
class Distributor final : public Stage, public Receiver<Region> {
 public:
  Distributor(const sc_core::sc_module_name& name, const StageContext& context);

  Sender<Region>& out(int engine) { return lanes_[engine]->out; }

  void begin_frame() override;
  StageCounts take_counts() override;
  std::string state(Cycle cycle) const override;

 private:
  struct Held {
    Triangle triangle;
    Region region;
    Cycle entry;
    std::vector<Box> parts;  // Of its box, in the engine's bins.
  };

  // One engine's queue.
  struct Lane {
    explicit Lane(std::size_t depth) : queue(Buffer::fifo(static_cast<int>(depth))), ring(depth) {}

    Sender<Region> out;
    Buffer queue;
    std::vector<Held> ring;
    std::size_t head = 0;
    std::size_t held = 0;
    std::size_t part = 0;  // The head's next.
    Cycle next_entry = 0;
    std::vector<Box> arriving;
    Walker* walker = nullptr;
    int foreseen = 0;  // Parts that it has been told of, from the next.
  };

  void b_transport(Transfer<Region>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle cycle) override;
  Cycle drain(Cycle cycle) override;

  Cycle enqueue(int engine, const Region& region);
  void schedule(int engine, Cycle offer);
  bool run_next_before(Cycle limit);
  Region region_of(const Held& held, std::size_t part) const;
  void foresee(Lane& lane) const;

  BinMap bins_;
  StampSize footprint_;
  int subpixel_bits_;
  SharedSlot::Share cost_;
  SharedSlot slot_;
  bool collides_ = false;  // One of the triangle's engines has taken another in this cycle.
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::array<Cycle, kMaxEngines> offers_{};  // Each engine's next, times 16, plus its number.
};

}  // namespace rastersim
