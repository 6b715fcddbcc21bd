#pragma once

#include <variant>

#include "model/pipeline/depth/depth_cache.h"
#include "model/pipeline/link/feedback.h"
#include "model/pipeline/queued_stage.h"

namespace rastersim {

// The cycles in which groups that await the late test left the shader.
using ShaderExits = Feedback<std::monostate>;

// What the depth test is wired to besides its links.
struct EarlyZWiring {
  int engine;
  DepthStore& store;
  DepthCache* cache;  // Null if depth is on chip.
  Feedback<BoundsUpdate>& bounds_updates;
  ShaderExits& shader_exits;
  EventLog& log;
};

// The depth test. Its issue slot looks a group's lines up; the group then waits in the buffer until
// they are there. It also holds the groups whose test is decided after the shader.
class EarlyZ : public QueuedStage<QuadGroup, ShaderGroup> {
 public:
  // No group is tested from cycle `from` until `until`, while a clear is written to memory.
  void wait_for_clear(Cycle from, Cycle until) {
    slot_.wake(from);
    slot_.wait(until, Stall::kMemory);
  }

 protected:
  using QueuedStage::QueuedStage;
};

std::unique_ptr<EarlyZ> make_early_z(const char* name, const StageContext& context,
                                     const EarlyZWiring& wiring);

}  // namespace rastersim
