#include "model/pipeline/pipeline.h"

#include "model/pipeline/clip.h"
#include "model/pipeline/distributor.h"
#include "model/pipeline/setup.h"
#include "model/pipeline/tiler.h"

namespace rastersim {
namespace {

FrameFormat validated(const FrameFormat& format, const Machine& machine) {
  format.validate();
  machine.validate(format);
  return format;
}

}  // namespace

Pipeline::Pipeline(const sc_core::sc_module_name& name, const FrameFormat& format,
                   const Machine& machine, Sender<InputTriangle>& input,
                   const StageOverrides& overrides)
    : sc_core::sc_module(name),
      format_(validated(format, machine)),
      machine_(machine),
      input_(input),
      store_(format, machine),
      port_("memory_port", machine),
      log_(format, machine) {
  const StageContext context{format_, machine_, &store_};
  Sender<ScreenTriangle>* triangles =
      &front_end_.append(input, StageId::kClip, make_clip("clip", context)).out;
  if (machine.mode == PipelineMode::kTiled) {
    auto tiler = std::make_unique<Tiler>("tiler", context, port_, unattributed_);
    triangles = &front_end_.append(*triangles, StageId::kTiler, std::move(tiler)).out;
  }
  auto& setup =
      front_end_.append(*triangles, StageId::kSetup,
                        (overrides.setup ? overrides.setup : make_setup)("setup", context));
  Distributor* distributor = nullptr;
  if (machine.engines.count > 1) {
    distributor = &front_end_.append(setup.out, StageId::kDistribute,
                                     std::make_unique<Distributor>("distribute", context));
  }
  for (int i = 0; i < machine.engines.count; ++i) {
    engines_.push_back(
        std::make_unique<Engine>(("engine" + std::to_string(i)).c_str(), i, context, overrides,
                                 EngineResources{store_, port_, latencies_, log_},
                                 distributor != nullptr ? distributor->out(i) : setup.out));
  }
}

void Pipeline::begin_frame(Cycle cycle, std::span<Observer* const> observers) {
  frame_start_ = cycle;
  draws_.clear();
  log_.begin(observers, cycle);
  EventLog* const handoff_log = log_.wants_handoffs() ? &log_ : nullptr;
  front_end_.watch(handoff_log);
  for (const auto& engine : engines_) engine->watch(handoff_log);
  front_end_.begin_frame();
}

void Pipeline::begin_pass(double clear_depth, Cycle cycle) {
  const DepthCode code = encode_depth(clear_depth, format_.depth_format);
  store_.values.clear(code);
  store_.bounds.clear(code);
  const Cycle cleared =
      DepthCache::clear_lines(format_, machine_, store_, port_, cycle, unattributed_);
  for (const auto& engine : engines_) engine->wait_for_clear(cycle, cleared);
}

DrawContext& Pipeline::add_draw(const DrawState& state, Space space) {
  return draws_.emplace_back(format_, state, space, static_cast<int>(draws_.size()));
}

Cycle Pipeline::end_pass(Cycle cycle) {
  const Cycle empty = input_.drain(cycle);
  Cycle done = empty;
  for (const auto& engine : engines_) done = std::max(done, engine->flush(empty, unattributed_));
  return done;
}

Statistics Pipeline::end_frame(Cycle cycle) {
  log_.flush();
  Statistics statistics;
  statistics.cycles = cycle - frame_start_;
  statistics.funnel = std::exchange(unattributed_, {});
  statistics.front_end = front_end_.take_counts();
  for (const auto& engine : engines_) {
    statistics.engines.push_back({{}, engine->stages().take_counts()});
    engine->take_policy_counts(statistics.policy);
  }
  for (const DrawContext& draw : draws_) {
    Funnel& sum = statistics.draws.emplace_back(draw.front_end);
    for (std::size_t i = 0; i < engines_.size(); ++i) {
      if (!draw.engines[i]) continue;
      sum += *draw.engines[i];
      statistics.engines[i].funnel += *draw.engines[i];
    }
    statistics.funnel += sum;
  }
  statistics.triangle_latency = latencies_.take_triangles();
  statistics.quad_latency = latencies_.take_quads();
  return statistics;
}

std::string Pipeline::state(Cycle cycle) const {
  std::string text = front_end_.state(cycle);
  for (const auto& engine : engines_) text += engine->stages().state(cycle);
  return text;
}

}  // namespace rastersim
