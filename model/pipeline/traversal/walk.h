#pragma once

#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/queued_stage.h"
#include "model/pipeline/traversal/pixel_edges.h"

namespace rastersim {

class HiZ;

// The walker as its traversal sees it: the region on offer, and steps that cost a cycle each.
class Walk : public QueuedStage<Region, Tile> {
 public:
  const Region& region() const { return *region_; }
  const PixelEdges& edges() const { return edges_; }
  Funnel& counts() const { return *counts_; }

  // A step that emits nothing.
  void step() { slot_.step(); }

  // A step that emits `box`: some pixels of the region, all in one last-level tile. `inside`
  // promises that the triangle covers all of their samples.
  void emit(Pixel x0, Pixel y0, Pixel x1, Pixel y1, bool inside);
  void emit(const Box& box, bool inside) { emit(box.x0, box.y0, box.x1, box.y1, inside); }

  // Tells the host that tiles of `box` are about to be emitted. It changes no result.
  void prefetch(const Box& box) const {
    if (store_ != nullptr) store_->prefetch(box);
  }

 protected:
  Walk(const sc_core::sc_module_name& name, const StageContext& context)
      : QueuedStage(name, Buffer::of_stage(context.machine.walker.size)),
        footprint_(context.machine.footprint()),
        subpixel_bits_(context.format.subpixel_bits),
        store_(context.store) {}

  void begin_frame() override;

  void begin(const Region& region) {
    region_ = &region;
    counts_ = region.triangle->counts;
    edges_.aim_at(region, footprint_, subpixel_bits_);
  }

 private:
  StampSize footprint_;
  int subpixel_bits_;
  const DepthStore* store_;
  HiZ* hiz_ = nullptr;
  const Region* region_ = nullptr;
  Funnel* counts_ = nullptr;
  PixelEdges edges_{};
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
