#include "sim/trace/queues.h"

namespace rastersim {

Queues::Queues(const Machine& machine) {
  const auto add = [this](StageId stage, int capacity) {
    if (!stages_.empty()) senders_[static_cast<int>(stage)] = stages_.back();
    stages_.push_back(stage);
    capacities_[static_cast<int>(stage)] = capacity;
  };
  const auto entries = [](StageSize size) { return size.latency - 1 + size.queue; };
  const int lanes = machine.front_end_width();

  add(StageId::kClip, entries(machine.clip.size) * lanes);
  if (machine.mode == PipelineMode::kTiled) {
    add(StageId::kTiler, entries(machine.tiler.size) * lanes);
  }
  add(StageId::kSetup, machine.setup.size.queue * lanes);
  if (machine.engines.count > 1) add(StageId::kDistribute, machine.engines.queue);
  add(StageId::kWalker, entries(machine.walker.size));
  if (machine.hiz.enabled) add(StageId::kHiZ, entries(machine.hiz.size));
  add(StageId::kEdge, entries(machine.edge.size));
  add(StageId::kQuad, entries(machine.quad.size));
  add(StageId::kEarlyZ, entries(machine.early_z.size));
  add(StageId::kShader, machine.shader.quads_in_flight);
  senders_[static_cast<int>(StageId::kExit)] = StageId::kShader;
  last_.fill({-1, -1, -1});
}

}  // namespace rastersim
