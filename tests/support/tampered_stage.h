#pragma once

#include "model/pipeline/stage.h"

namespace rastersim::test {

// Changes an item, or returns false to drop it.
template <class Item>
using Tamper = std::function<bool(Item&)>;

// One of the model's stages, with a fault at its output.
template <class In, class Out>
class TamperedStage final : public Filter<In, Out> {
 public:
  TamperedStage(const sc_core::sc_module_name& name, const StageContext& context,
                const StageFactory<In, Out>& make, Tamper<Out> tamper)
      : Filter<In, Out>(name),
        stage_(make("inner", context)),
        tap_("tap", this->out, std::move(tamper)) {
    into_stage_.bind(stage_->in);
    stage_->out.bind(tap_.in);
  }

  StageCounts take_counts() override { return stage_->take_counts(); }
  std::string state(Cycle cycle) const override { return stage_->state(cycle); }

 private:
  class Tap final : public sc_core::sc_module, public Receiver<Out> {
   public:
    Tap(const sc_core::sc_module_name& name, Sender<Out>& out, Tamper<Out> tamper)
        : sc_core::sc_module(name), out_(out), tamper_(std::move(tamper)) {}

   private:
    void b_transport(Transfer<Out>& transfer, sc_core::sc_time& /*unused*/) override {
      Out item = *transfer.item;
      if (tamper_(item)) transfer.cycle = out_.offer(item, transfer.cycle, transfer.cycle);
    }
    void advance(Cycle cycle) override { out_.advance(cycle); }
    Cycle drain(Cycle cycle) override { return out_.drain(cycle); }

    Sender<Out>& out_;
    Tamper<Out> tamper_;
  };

  void b_transport(Transfer<In>& transfer, sc_core::sc_time& /*unused*/) override {
    transfer.cycle = into_stage_.offer(*transfer.item, transfer.cycle, transfer.cycle);
  }
  void advance(Cycle cycle) override { into_stage_.advance(cycle); }
  Cycle drain(Cycle cycle) override { return into_stage_.drain(cycle); }

  Sender<In> into_stage_{"into_stage"};
  std::unique_ptr<Filter<In, Out>> stage_;
  Tap tap_;
};

template <class In, class Out>
StageFactory<In, Out> tampered(std::unique_ptr<Filter<In, Out>> (*make)(const char*,
                                                                        const StageContext&),
                               std::type_identity_t<Tamper<Out>> tamper) {
  return [make, tamper = std::move(tamper)](const char* name, const StageContext& context) {
    return std::make_unique<TamperedStage<In, Out>>(name, context, make, tamper);
  };
}

}  // namespace rastersim::test
