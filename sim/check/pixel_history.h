#pragma once

#include <map>
#include <vector>

#include "model/pipeline/observer.h"

namespace rastersim {

// Records what the pipeline does with some triangles at one pixel.
class PixelHistory final : public Observer {
 public:
  // The depth test's decision on one sample.
  struct Decision {
    int piece;
    int sample;
    EdgeValues edges;  // At the sample, stepped from the edge unit's.
    bool inside;       // By those values and setup's fill rule.
    DepthCode depth;
    bool passed;
    bool late;
    int engine;
    Cycle cycle;
  };

  struct Events {
    std::vector<Handoff> handoffs;  // Into clip, and of each item that holds the pixel.
    std::vector<Decision> decisions;
  };

  PixelHistory(const FrameFormat& format, Pixel x, Pixel y) : format_(format), x_(x), y_(y) {}

  void follow(TriangleId id) { events_[id]; }
  const Events& of(TriangleId id) const { return events_.at(id); }

  // For a handoff into the quad emitter or a later stage: whether its lanes include the pixel.
  bool has_lane(const Handoff& handoff) const {
    return (handoff.lanes >> lane_of(x_ - handoff.box.x0, y_ - handoff.box.y0) & 1) != 0;
  }

  // When a stage that took `in` was done with the pixel: it made the next item that holds it, or
  // else took its last step on `in`.
  Cycle done_with(const Handoff& in) const;

  bool wants_handoffs() const override { return true; }
  void on_handoffs(std::span<const Handoff> handoffs) override;
  void on_depth_results(std::span<const DepthResult> results) override;

 private:
  FrameFormat format_;
  Pixel x_;
  Pixel y_;
  std::map<TriangleId, Events> events_;
};

}  // namespace rastersim
