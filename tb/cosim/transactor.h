#pragma once

#include <limits>

#include "model/pipeline/memory/clock.h"
#include "tb/cosim/scoreboard.h"
#include "tb/cosim/status_pins.h"

namespace rastersim {

// Stands in for a stage of the model, with a unit of any latency behind it. It clocks the unit
// until an offer is accepted, passes results on as they come out, and holds ready low until the
// next stage's cycle of acceptance.
template <class Description>
class Transactor final : public Filter<typename Description::In, typename Description::Out> {
 public:
  using In = typename Description::In;
  using Out = typename Description::Out;

  // Throws InputError for a wrong port.
  Transactor(const sc_core::sc_module_name& name, const StageContext& context,
             std::shared_ptr<Unit> unit)
      : Filter<In, Out>(name),
        unit_(std::move(unit)),
        input_(ports(context, Side::kIn)),
        output_(ports(context, Side::kOut)),
        pins_(ports(context, Side::kIn)),
        status_(*unit_),
        scoreboard_("scoreboard", context, ports(context, Side::kOut), [this] { catch_up(); }),
        period_(clock_period(context.machine).value()) {
    if (Description::kId == StageId::kSetup || Description::kId == StageId::kEdge) {
      drive_samples(*unit_, context.format);
    }
    input_.valid = output_.ready = 0;
    unit_->reset();
  }

  StageCounts take_counts() override {
    counts_.items = scoreboard_.take_item_count();
    return std::exchange(counts_, {});
  }

  // Every source of triangles starts a frame in step with the kernel.
  void begin_frame() override {
    frame_start_ = divide_up<std::uint64_t>(sc_core::sc_time_stamp().value(), period_);
  }

  std::string state(Cycle /*unused*/) const override {
    const auto link = [](const Handshake& pins) {
      return "valid " + std::to_string(pins.valid) + " ready " + std::to_string(pins.ready);
    };
    return "RTL at " + cycle_text(now_) + ": input " + link(input_) + ", output " + link(output_) +
           ", " + std::to_string(scoreboard_.owed()) + " outputs owed";
  }

 private:
  static constexpr Cycle kNever = std::numeric_limits<Cycle>::max();
  static constexpr Cycle kNoOffer = -1;

  // A unit hangs if it owes something, is not stalled, and neither takes nor gives an item for this
  // many cycles more than the model ever needed.
  static constexpr Cycle kPatience = 1'000'000;

  LinkPorts ports(const StageContext& context, Side side) const {
    return {*unit_, side == Side::kIn ? LinkPins<In>::kName : Description::OutPins::kName, side,
            context.format, context.machine};
  }

  void b_transport(Transfer<In>& transfer, sc_core::sc_time& /*unused*/) override {
    run_until(transfer.cycle);
    drive(pins_, *transfer.item);
    input_.tag.write(scoreboard_.next_tag());
    set_input_valid(true);
    scoreboard_.expect(*transfer.item);
    while (input_.valid != 0) clock(kNever);
    transfer.cycle = now_ - 1;
  }

  void advance(Cycle cycle) override {
    run_until(cycle);
    this->out.advance(cycle);
  }

  // What setup culls is owed to no one, and still takes its time.
  Cycle drain(Cycle cycle) override {
    while (scoreboard_.owed() > 0 || status_.level() > 0) clock(kNever);
    return this->out.drain(std::max(cycle, now_));
  }

  void run_until(Cycle cycle) {
    while (now_ < cycle) clock(cycle);
  }

  void catch_up() {
    while (input_.valid != 0 && scoreboard_.owed() > 1) clock(kNever);
  }

  // Runs a cycle or, if the unit is frozen, all until its inputs change; they do at `limit`.
  void clock(Cycle limit) {
    if (inputs_changed_) settle(accept_at_ == kNoOffer ? !last_stalled_ : accept_at_ == now_);
    const bool was_offered = accept_at_ != kNoOffer;
    if (!was_offered && output_.valid != 0) offer_output();
    const bool stalled = accept_at_ > now_;
    if ((output_.ready != 0) == stalled) settle(!stalled);
    if (was_offered || (output_.valid != 0) != (accept_at_ != kNoOffer)) {
      blaming_unit([&] { check_held_output(); });
    }

    const bool offered = input_.valid != 0;
    const bool takes = offered && input_.ready != 0;
    const bool gives = accept_at_ == now_;
    Cycle cycles = 1;
    const bool frozen = status_.frozen() && !takes && !gives;
    if (frozen) cycles = std::min(limit - now_, stalled ? accept_at_ - now_ : kPatience);
    status_.count(cycles, offered, offered && !takes && stalled, counts_);

    if (takes || gives || stalled) {
      silence_ = 0;
    } else if (offered || scoreboard_.owed() > 0 || limit == kNever) {
      silence_ += cycles;
      if (silence_ > kPatience + scoreboard_.longest_silence()) [[unlikely]]
        report_hang(cycles);
    }

    if (!frozen) blaming_unit([&] { unit_->tick(); });
    now_ += cycles;
    if (takes) set_input_valid(false);
    if (gives) {
      scoreboard_.retire();
      accept_at_ = kNoOffer;
    }
  }

  void set_input_valid(bool valid) {
    input_.valid = valid;
    inputs_changed_ = true;
  }

  void settle(bool output_ready) {
    output_.ready = output_ready;
    blaming_unit([&] { unit_->settle(); });
    inputs_changed_ = false;
  }

  void offer_output() {
    const Out& item = blaming_unit([&]() -> decltype(auto) { return scoreboard_.take(); });
    accept_at_ = this->out.offer(item, now_, now_);
    last_stalled_ = accept_at_ > now_;
  }

  void check_held_output() {
    if (accept_at_ == kNoOffer) throw CheckFailure("the unit's valid waits for ready");
    if (output_.valid == 0) {
      throw CheckFailure(scoreboard_.place() +
                         ": the unit withdrew its offer while it was stalled");
    }
    scoreboard_.take();
  }

  // Adds the stage and the cycle to a failure. Those of later stages do not pass through here.
  [[gnu::always_inline]] decltype(auto) blaming_unit(auto action) {
    try {
      return action();
    } catch (const CheckFailure& failure) {
      throw CheckFailure("RTL check failed in " + where(now_) + ": " + failure.what());
    }
  }

  [[noreturn]] void report_hang(Cycle cycles) const {
    const Cycle since = now_ + cycles - silence_;
    throw Hang("RTL hang in " + where(since) +
                   ": the unit has neither taken nor given an item for " +
                   std::to_string(silence_) + " cycles" +
                   (scoreboard_.owed() > 0 ? ", and owes one for " + scoreboard_.place() : ""),
               since);
  }

  std::string where(Cycle cycle) const {
    return "stage " + std::string(stage_name(Description::kId)) + " (" + this->name() + ") at " +
           cycle_text(cycle);
  }

  // Traces count from the frame's start, and waveforms from the run's.
  std::string cycle_text(Cycle cycle) const {
    const std::string in_run = std::to_string(cycle);
    if (frame_start_ == 0) return "cycle " + in_run;
    return "cycle " + std::to_string(cycle - frame_start_) + " (" + in_run + " of the run)";
  }

  std::shared_ptr<Unit> unit_;
  Handshake input_;
  Handshake output_;
  LinkPins<In> pins_;
  StatusPins status_;
  Scoreboard<Description> scoreboard_;
  std::uint64_t period_;  // In the kernel's units.

  Cycle frame_start_ = 0;
  Cycle now_ = 0;               // The next cycle to run.
  Cycle accept_at_ = kNoOffer;  // When the next stage accepts the output that is on offer.
  Cycle silence_ = 0;

  // Evaluating the unit is most of the cost, so it settles only when an input has changed.
  bool inputs_changed_ = true;
  bool last_stalled_ = false;  // Whether the last output was, as a guess for the next.

  StageCounts counts_;
};

}  // namespace rastersim
