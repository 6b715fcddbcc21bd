#pragma once

#include <span>
#include <vector>

#include "model/pipeline/batch/tile_work.h"
#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {

// The walker as its traversal sees it: the region on offer, and steps that cost a cycle each.
class Walk : public QueuedStage<Region, Tile> {
 public:
  const Region& region() const { return *region_; }
  const PixelEdges& edges() const { return work_->edges; }
  Funnel& counts() const { return *counts_; }

  // A step that emits nothing.
  void step() { ++steps_; }

  // A step that emits `box`, unless it is empty: some pixels of the region, all in one last-level
  // tile. `inside` promises that the triangle covers all of their samples. Throws CheckFailure for
  // a box that does not lie in one tile of the frame.
  void emit(const Box& box, bool inside) {
    if (checks_boxes_) [[unlikely]] {
      if (box.empty()) return step();
      check_box(box.x0, box.y0, box.x1, box.y1);
    }
    if (tiles_end_ == std::to_address(tiles_.end())) [[unlikely]] {
      make_room();
    }
    TileWork& tile = *tiles_end_++;
    tile.region = work_;
    tile.triangle = region_->triangle;
    tile.box = box;
    tile.steps_before = std::exchange(steps_, 0);
    tile.steps_after = 0;
    tile.inside = inside;
  }
  void emit(Pixel x0, Pixel y0, Pixel x1, Pixel y1, bool inside) { emit({x0, y0, x1, y1}, inside); }

  // Tells the host that a tile at the corner of `box` is about to be drawn. It changes no result.
  void prefetch(const Box& box) const {
    if (store_ == nullptr) return;
    store_->prefetch(store_->values.place_of(box.x0, box.y0).square, samples_);
  }

 protected:
  Walk(const sc_core::sc_module_name& name, const StageContext& context);

  // For another tile.
  virtual void make_room() = 0;

  const DepthStore* store_;
  const Region* region_ = nullptr;
  RegionWork* work_ = nullptr;
  Funnel* counts_ = nullptr;
  int steps_ = 0;  // Since the last tile.
  std::vector<TileWork> tiles_ = std::vector<TileWork>(kBatchTiles);
  TileWork* tiles_end_ = tiles_.data();

 private:
  void check_box(Pixel x0, Pixel y0, Pixel x1, Pixel y1) const;

  Box frame_;
  Pixel leaf_tile_;
  bool checks_boxes_;  // Only an added traversal's.
  int samples_;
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
