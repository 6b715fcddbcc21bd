#pragma once

#include "model/pipeline/hiz.h"
#include "model/pipeline/traversal/pixel_edges.h"

namespace rastersim {

// The walker as its traversal sees it: the region on offer, and steps that cost a cycle each.
class Walk : public QueuedStage<Region, Tile> {
 public:
  const Region& region() const { return *region_; }
  const PixelEdges& edges() const { return edges_; }
  Funnel& counts() const { return *counts_; }

  // Steps that emit nothing.
  void step(Cycle steps = 1) { slot_.step(steps); }

  // A step that emits `box`: some pixels of the region, all in one last-level tile. `inside`
  // promises that the triangle covers all of their samples.
  void emit(const Box& box, bool inside) {
    ++counts_->tiles_emitted;
    counts_->tiles_inside += inside ? 1 : 0;
    Tile tile{region_->triangle, box,
              edges_.at(align_down(box.x0, footprint_.width), align_down(box.y0, footprint_.height)),
              inside, DepthHint::kTest};
    const Cycle issued = slot_.issue(queue_.room());
    if (hiz_ == nullptr) [[unlikely]] {
      return send(tile, issued);
    }
    queue_.pass(issued, hiz_->accept(tile, queue_.through(issued)));
  }
  void emit(Pixel x0, Pixel y0, Pixel x1, Pixel y1, bool inside) { emit({x0, y0, x1, y1}, inside); }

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

  void begin_frame() override { hiz_ = out.unwatched_receiver<HiZ>(); }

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
