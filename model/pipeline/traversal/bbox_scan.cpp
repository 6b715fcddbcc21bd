#include "model/pipeline/traversal/built_in.h"

namespace rastersim {
namespace {

class BboxScan final : public Traversal {
 public:
  explicit BboxScan(Pixel tile) : tile_(tile) {}

  void run(Walk& walk) override {
    const Box& box = walk.region().box;
    for (Pixel y = align_down(box.y0, tile_); y < box.y1; y += tile_) {
      for (Pixel x = align_down(box.x0, tile_); x < box.x1; x += tile_) {
        walk.emit(intersect(box, {x, y, x + tile_, y + tile_}), false);
      }
    }
  }

 private:
  Pixel tile_;
};

}  // namespace

std::unique_ptr<Traversal> make_bbox_scan(const FrameFormat& /*unused*/, const Machine& machine) {
  return std::make_unique<BboxScan>(machine.leaf_tile());
}

}  // namespace rastersim
