#include "tb/core_bench/core_bench.h"

#include "model/pipeline/edge_unit.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/stage_chain.h"
#include "model/pipeline/walker.h"
#include "tb/core_bench/golden_quads.h"
#include "tb/unit/builder.h"

namespace rastersim {
namespace {

// The core hangs if it is silent for this much longer than the model.
constexpr Cycle kPatience = 1'000'000;

// Takes the core's groups as the model's come. Cycles count from the run's start.
class Comparer {
 public:
  Comparer(Unit& unit, const Frame& frame, const StageContext& context, Consumer consumer)
      : samples_(context.format.samples),
        consumer_(consumer),
        core_(unit, frame, context.format, context.machine, consumer),
        golden_(frame, context.format) {}

  // Returns the cycle in which the consumer accepts the model's group.
  Cycle on_model_group(const QuadGroup& group, Cycle cycle) {
    while (!consumer_.ready(cycle)) ++cycle;
    const CoreGroup* const twin = take_core_group(cycle);
    const bool same = twin != nullptr && twin->exit == cycle && twin->value.lanes == group.lanes &&
                      twin->value.x == group.stamp->x && twin->value.y == group.stamp->y;
    if (!same) result_.mistimed_quads += std::popcount(group.lanes) / 4;
    return cycle;
  }

  CoreComparison finish(Count triangles, Cycle model_cycles, const StageTable& model_stages) {
    while (take_core_group(model_cycles) != nullptr) {
    }
    golden_.check_end();
    CoreActivity model{};
    for (std::size_t i = 0; i < model.size(); ++i) {
      const StageCounts& counts = model_stages.at(kRtlStages[i]);
      model[i] = {counts.busy, counts.blocked()};
    }
    result_.triangles = triangles;
    result_.core_cycles = core_.cycle();
    result_.model_cycles = model_cycles;
    result_.same_activity = model == core_.activity();
    return result_;
  }

 private:
  const CoreGroup* take_core_group(Cycle model_cycle) {
    const CoreGroup* const group =
        core_.next_group(kPatience + model_cycle - std::exchange(model_cycle_, model_cycle));
    if (group == nullptr) return nullptr;
    golden_.check(*group);
    LaneMask pixels = 0;
    for (int i = 0; i < samples_; ++i) pixels |= group->value.coverage[i];
    result_.quads += std::popcount(group->value.lanes) / 4;
    result_.pixels += std::popcount(pixels);
    return group;
  }

  int samples_;
  Consumer consumer_;
  BareCore core_;
  GoldenQuads golden_;
  Cycle model_cycle_ = 0;
  CoreComparison result_;
};

const UnitCalls& build_core(const FrameFormat& format, const Machine& machine) {
  format.validate();
  machine.validate(format);
  return build_unit(core_source(format, machine));
}

}  // namespace

class CoreBench::Chain final : public sc_core::sc_module, public Receiver<QuadGroup> {
 public:
  Chain(const sc_core::sc_module_name& name, const StageContext& context, const UnitCalls& core)
      : sc_core::sc_module(name), format_(context.format), machine_(context.machine), unit_(core) {
    auto& setup = stages_.append(source_, StageId::kSetup, make_setup("setup", context));
    auto& walker = stages_.append(setup.out, StageId::kWalker, make_walker("walker", context));
    auto& edge = stages_.append(walker.out, StageId::kEdge, make_edge_unit("edge", context));
    stages_.append(edge.out, StageId::kQuad, make_quad_emitter("quad", context)).out.bind(in);
  }

  // No stage waits, so the kernel is needed only to bind the sockets.
  CoreComparison run(const Frame& frame, Consumer consumer) {
    if (!sc_core::sc_start_of_simulation_invoked()) sc_core::sc_start();
    comparer_.emplace(unit_, frame, StageContext{format_, machine_}, consumer);
    Pieces pieces(frame, format_);
    Cycle cycle = start_;
    while (const ScreenTriangle* const piece = pieces.next()) {
      cycle = source_.offer(*piece, cycle, cycle) + 1;
    }
    const Cycle end = source_.drain(cycle);
    return comparer_->finish(pieces.count(), end - std::exchange(start_, end),
                             stages_.take_counts());
  }

 private:
  void b_transport(Transfer<QuadGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    transfer.cycle = start_ + comparer_->on_model_group(*transfer.item, transfer.cycle - start_);
  }
  void advance(Cycle /*unused*/) override {}
  Cycle drain(Cycle cycle) override { return cycle; }

  FrameFormat format_;
  Machine machine_;
  Unit unit_;
  Sender<ScreenTriangle> source_{"source"};
  StageChain stages_{0};
  std::optional<Comparer> comparer_;
  Cycle start_ = 0;
};

CoreBench::CoreBench(const FrameFormat& format, const Machine& machine)
    : CoreBench(format, machine, build_core(format, machine)) {}

CoreBench::CoreBench(const FrameFormat& format, const Machine& machine, const UnitCalls& core)
    : chain_(std::make_unique<Chain>(sc_core::sc_gen_unique_name("core_bench", true),
                                     StageContext{format, machine}, core)) {}

CoreBench::~CoreBench() = default;

CoreComparison CoreBench::run(const Frame& frame, Consumer consumer) {
  return chain_->run(frame, consumer);
}

}  // namespace rastersim
