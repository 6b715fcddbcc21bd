#pragma once

#include <vector>

#include "model/pipeline/observer.h"

namespace rastersim {

// CPU time that the calling thread has used.
double thread_seconds();

// Gathers events, and shows them to the observers in batches so that their time is known.
class EventLog {
 public:
  EventLog(const FrameFormat& format, const Machine& machine);

  // Event cycles count from `origin`.
  void begin(std::span<Observer* const> observers, Cycle origin);
  bool active() const { return !observers_.empty(); }
  bool wants_handoffs() const;

  void handoff(StageId receiver, int engine, const InputTriangle& item,
               const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const ScreenTriangle& item,
               const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const Region& item, const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const Tile& item, const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const Stamp& item, const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const QuadGroup& item, const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const ShaderGroup& item, const HandoffCycles& cycles);
  void handoff(StageId receiver, int engine, const TriangleTag& tag, Box box, LaneMask lanes,
               const HandoffCycles& cycles);

  // `depths` holds `stride` lanes for each sample index.
  void depth_result(const Stamp& stamp, int engine, Cycle cycle, bool late,
                    const SampleMasks& decided, const SampleMasks& passed, const DepthCode* depths,
                    int stride);

  void flush();
  double observer_seconds() const { return observer_seconds_; }

  Box footprint_at(Pixel x, Pixel y) const {
    return {x, y, x + footprint_.width, y + footprint_.height};
  }

 private:
  LaneMask any_sample(const SampleMasks& masks) const;

  int samples_;
  StampSize footprint_;
  std::size_t batch_;
  std::vector<Observer*> observers_;
  Cycle origin_ = 0;
  double observer_seconds_ = 0;

  // Reserved for a whole batch, so that results can point into them.
  std::vector<Handoff> handoffs_;
  std::vector<DepthResult> results_;
  std::vector<Triangle> triangles_;
  std::vector<LaneMask> masks_;
  std::vector<DepthCode> depths_;
};

}  // namespace rastersim
