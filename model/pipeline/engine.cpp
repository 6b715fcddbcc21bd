#include "model/pipeline/engine.h"

#include "model/pipeline/edge_unit.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/walker.h"

namespace rastersim {

Engine::Engine(const sc_core::sc_module_name& name, int index, const StageContext& context,
               const StageOverrides& overrides, const EngineResources& resources,
               Sender<Region>& input)
    : sc_core::sc_module(name), index_(index), stages_(index) {
  const Machine& machine = context.machine;
  if (machine.mode == PipelineMode::kImmediate) {
    cache_.emplace(context.format, machine, resources.store, resources.port);
  }

  auto& walker =
      stages_.append(input, StageId::kWalker,
                     (overrides.walker ? overrides.walker : make_walker)("walker", context));
  Sender<Tile>* tiles = &walker.out;
  if (machine.hiz.enabled) {
    auto hiz = std::make_unique<HiZ>("hiz", context, resources.store.bounds, bounds_updates_,
                                     overrides.edge || overrides.quad || overrides.before_shader);
    tiles = &stages_.append(*tiles, StageId::kHiZ, std::move(hiz)).out;
  }
  auto& edge = stages_.append(*tiles, StageId::kEdge,
                              (overrides.edge ? overrides.edge : make_edge_unit)("edge", context));
  auto& quad =
      stages_.append(edge.out, StageId::kQuad,
                     (overrides.quad ? overrides.quad : make_quad_emitter)("quad", context));
  const EarlyZWiring wiring{index,           resources.store, cache_ ? &*cache_ : nullptr,
                            bounds_updates_, shader_exits_,   resources.log};
  early_z_ = &stages_.append(quad.out, StageId::kEarlyZ, make_early_z("early_z", context, wiring));
  if (overrides.before_shader) {
    before_shader_ = overrides.before_shader("before_shader", context);
    early_z_->out.bind(before_shader_->in);
  }
  shader_ = &stages_.append(
      before_shader_ ? before_shader_->out : early_z_->out, StageId::kShader,
      std::make_unique<ShaderSink>("shader", context, resources.latencies, shader_exits_));
  walker_ = &walker;
}

void Engine::watch(EventLog* log) {
  stages_.watch(log);
  shader_->watch(log, index_);
  stages_.begin_frame();
  if (before_shader_) before_shader_->begin_frame();
}

void Engine::take_policy_counts(std::map<std::string, Count>& counts) {
  if (auto* walker = dynamic_cast<Walker*>(walker_)) walker->traversal().take_counts(counts);
}

}  // namespace rastersim
