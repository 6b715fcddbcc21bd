#include "sim/trace/queues.h"

namespace rastersim {

Queues::Queues(const Machine& machine) {
  const auto add = [this](StageId stage, int capacity) {
    if (!stages_.empty()) senders_[static_cast<int>(stage)] = stages_.back();
    stages_.push_back(stage);
    capacities_[static_cast<int>(stage)] = capacity;
  };
  const int lanes = machine.front_end_width();

  add(StageId::kClip, machine.clip.size.entries() * lanes);
  if (machine.mode == PipelineMode::kTiled) {
    add(StageId::kTiler, machine.tiler.size.entries() * lanes);
  }
  add(StageId::kSetup, machine.setup.size.queue * lanes);
  if (machine.engines.count > 1) add(StageId::kDistribute, machine.engines.queue);
  add(StageId::kWalker, machine.walker.size.entries());
  if (machine.hiz.enabled) add(StageId::kHiZ, machine.hiz.size.entries());
  add(StageId::kEdge, machine.edge.size.entries());
  add(StageId::kQuad, machine.quad.size.entries());
  add(StageId::kEarlyZ, machine.early_z.size.entries());
  add(StageId::kShader, machine.shader.quads_in_flight);
  senders_[static_cast<int>(StageId::kExit)] = StageId::kShader;
  last_.fill({-1, -1, -1});
}

}  // namespace rastersim
