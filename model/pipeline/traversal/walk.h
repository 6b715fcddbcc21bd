#pragma once

#include "model/pipeline/link/buffer.h"
#include "model/pipeline/link/issue_slot.h"
#include "model/pipeline/link/link.h"

namespace rastersim {

// The walker's steps over one region, as a traversal takes them. Each step costs a cycle.
class Walk {
 public:
  Walk(const Region& region, StampSize footprint, int subpixel_bits, IssueSlot& slot, Buffer& queue,
       Sender<Tile>& out)
      : region_(region),
        footprint_(footprint),
        subpixel_bits_(subpixel_bits),
        slot_(slot),
        queue_(queue),
        out_(out) {}

  const Region& region() const { return region_; }
  Funnel& counts() const { return *region_.triangle->counts; }

  // A step that emits nothing.
  void step() { slot_.step(); }

  // A step that emits `box`: some pixels of the region, all in one last-level tile. `inside`
  // promises that the triangle covers all of their samples.
  void emit(const Box& box, bool inside) {
    const Tile tile{region_.triangle, box, region_.origin_of(box, footprint_, subpixel_bits_),
                    inside, DepthHint::kTest};
    ++counts().tiles_emitted;
    counts().tiles_inside += inside ? 1 : 0;
    const Cycle issued = slot_.issue(queue_.room());
    queue_.pass(issued, out_.offer(tile, issued, queue_.due(issued)));
  }

 private:
  const Region& region_;
  StampSize footprint_;
  int subpixel_bits_;
  IssueSlot& slot_;
  Buffer& queue_;
  Sender<Tile>& out_;
};

// How a walker finds a region's tiles. Each engine has an instance of its own.
class Traversal {
 public:
  virtual ~Traversal() = default;

  // Emits each pixel that the triangle covers in the region exactly once, and any others at most
  // once. A walk with no step still costs a cycle.
  virtual void run(Walk& walk) = 0;

  // Adds its own statistics since the last call, by name.
  virtual void take_counts(std::map<std::string, Count>& /*unused*/) {}
};

}  // namespace rastersim
