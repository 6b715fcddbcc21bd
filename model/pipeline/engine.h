#pragma once

#include <optional>

#include "model/pipeline/hiz.h"
#include "model/pipeline/shader_sink.h"
#include "model/pipeline/stage_chain.h"

namespace rastersim {

// What the engines share.
struct EngineResources {
  DepthStore& store;
  MemoryPort& port;
  Latencies& latencies;
  EventLog& log;
};

// One raster engine: walker -> Hi-Z -> edge unit -> quad emitter -> early-Z -> shader sink.
class Engine final : public sc_core::sc_module {
 public:
  Engine(const sc_core::sc_module_name& name, int index, const StageContext& context,
         const StageOverrides& overrides, const EngineResources& resources, Sender<Region>& input);

  void watch(EventLog* log);
  void wait_for_clear(Cycle from, Cycle until) { early_z_->wait_for_clear(from, until); }

  // Returns the cycle in which the cache has been written back.
  Cycle flush(Cycle at, Funnel& counts) { return cache_ ? cache_->flush(at, counts) : at; }

  StageChain& stages() { return stages_; }
  void take_policy_counts(std::map<std::string, Count>& counts);

 private:
  int index_;
  Feedback<BoundsUpdate> bounds_updates_;
  ShaderExits shader_exits_;
  std::optional<DepthCache> cache_;
  StageChain stages_;
  Stage* walker_;
  EarlyZ* early_z_;
  std::unique_ptr<Filter<ShaderGroup, ShaderGroup>> before_shader_;
  ShaderSink* shader_;
};

}  // namespace rastersim
