#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/pipeline/observer.h"
#include "model/pipeline/stats/statistics.h"

namespace rastersim {

struct StageOverrides;

// A whole platform: a triangle source, the pipeline and the built-in memory. SystemC elaborates
// once, so a process builds all of its simulations before it runs any.
class Simulation {
 public:
  // Told, every so often, how many of the frame's triangles have been submitted.
  using Progress = std::function<void(Count triangles)>;

  // Throw InputError for a machine that cannot be built.
  Simulation(const FrameFormat& format, const Machine& machine);
  Simulation(const FrameFormat& format, const Machine& machine, const StageOverrides& overrides);
  ~Simulation();

  // Each frame starts on an idle machine, so a frame that is run again gives the same results.
  // Passes on what a stage or an observer throws; the simulation cannot be used after that.
  Statistics run(const Frame& frame, std::span<Observer* const> observers = {},
                 const Progress& progress = {});

  // After the last pass; by row, then column, then sample.
  std::vector<DepthCode> depth_image(Pixel first_row = 0, Pixel rows = kMaxFrameSide) const;

 private:
  class Platform;
  std::unique_ptr<Platform> platform_;
};

}  // namespace rastersim
