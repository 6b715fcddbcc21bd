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

  // A step that emits nothing.
  void step() { slot_.step(); }

  // A step that emits `box`: some pixels of the region, all in one last-level tile. `inside`
  // promises that the triangle covers all of their samples.
  [[gnu::always_inline]] void emit(const Box& box, bool inside) {
    Tile tile{
        region_->triangle, box,
        edges_.at(align_down(box.x0, footprint_.width), align_down(box.y0, footprint_.height)),
        inside, DepthHint::kTest};
    ++counts_->tiles_emitted;
    counts_->tiles_inside += inside ? 1 : 0;
    const Cycle issued = slot_.issue(queue_.room());
    if (hiz_ == nullptr) return send(tile, issued);
    queue_.pass(issued, hiz_->accept(tile, queue_.through(issued)));
  }

 protected:
  Walk(const sc_core::sc_module_name& name, const StageContext& context)
      : QueuedStage(name, Buffer::of_stage(context.machine.walker.size)),
        footprint_(context.machine.footprint()),
        subpixel_bits_(context.format.subpixel_bits) {}

  void begin_frame() override { hiz_ = out.unwatched_receiver<HiZ>(); }

  void begin(const Region& region) {
    region_ = &region;
    counts_ = region.triangle->counts;
    edges_ = PixelEdges(region, footprint_, subpixel_bits_);
  }

 private:
  StampSize footprint_;
  int subpixel_bits_;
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
