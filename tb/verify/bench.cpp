#include "tb/verify/bench.h"

#include <algorithm>
#include <limits>

#include "model/core/errors.h"
#include "tb/verify/link_ports.h"
#include "tb/verify/status_check.h"

namespace rastersim::verify {
namespace {

using Kind = Failure::Kind;

// After the last output, the bench waits this much longer than it ever had to for one too many.
constexpr Cycle kTailCycles = 80;
constexpr Cycle kNever = std::numeric_limits<Cycle>::max();

class Bench {
 public:
  Bench(Unit& unit, const Block& block, const Test& test, const BenchOptions& options)
      : unit_(unit),
        block_(block),
        probes_(test.stimulus.probes),
        transactions_(test.transactions),
        options_(options),
        noisy_(test.stimulus.noise != 0),
        junk_(test.stimulus.noise),
        running_(unit.wire("rst_ni")),
        in_(unit, block.input),
        out_(unit, block.output),
        status_(unit) {}

  Outcome run() {
    try {
      if (!probes_.empty()) in_.write(transactions_[0].input);
      if (options_.bins != nullptr) options_.bins->power_on.hit(noisy_);
      reset();
      while (has_work() || silence_ < kTailCycles + longest_silence_) cycle();
      check_rest();
    } catch (const CheckFailure& stop) {
      outcome_.failure = {Kind::kStopped, now_, stop.what()};
    } catch (const Failure& failure) {
      outcome_.failure = failure;
    }
    if (outcome_.failure) outcome_.failure->probe = oldest_;
    outcome_.cycles = now_;
    return outcome_;
  }

 private:
  bool has_work() const { return in_.valid != 0 || oldest_ < probes_.size(); }
  bool owes() const {
    return oldest_ < offered_ && result_ < transactions_[oldest_].outputs.size();
  }

  [[noreturn]] void fail(Kind kind, const std::string& message) const {
    throw Failure{kind, now_, message};
  }

  void tick() {
    if (options_.before_tick) options_.before_tick();
    unit_.tick();
    ++now_;
  }

  // What was in flight is forgotten. That may be any input since the last output.
  void reset() {
    std::vector<std::size_t>& checked = outcome_.checked;
    while (!checked.empty() && transactions_[checked.back()].outputs.empty()) checked.pop_back();
    in_.valid = out_.ready = running_ = 0;
    for (int i = 0; i < kResetCycles; ++i) {
      unit_.settle();
      tick();
    }
    running_ = 1;
    status_.reset();
    oldest_ = accepted_ = offered_;
    result_ = 0;
    idle_ = waited_ = 0;
    silence_ = steps_ = 0;
    reset_at_ = kNever;
  }

  void cycle() {
    if (now_ == reset_at_) {
      if (options_.bins != nullptr) {
        const bool offer = in_.valid != 0;
        options_.bins->reset.hit_each({!offer && !owes(), offer, owes(), waited_ > 0});
      }
      return reset();
    }
    const bool same_offer = drive_input();
    const bool ready = !owes() || waited_ >= probes_[oldest_].traffic.wait_of(result_);
    const bool same_inputs = same_offer && ready == (out_.ready != 0);
    settle(ready);

    const bool valid = out_.valid != 0;
    const bool takes = in_.valid != 0 && in_.ready != 0;
    check_output();
    if (const char* fault = status_.observe({same_inputs, takes || (valid && ready), valid})) {
      fail(Kind::kProtocol, fault);
    }
    if (options_.bins != nullptr) cover(*options_.bins, takes);
    watch(takes || valid);
    tick();

    if (valid && ready) {
      ++result_;
      ++outcome_.outputs;
    }
    waited_ = valid && !ready ? waited_ + 1 : 0;
    if (takes) {
      in_.valid = 0;
      ++accepted_;
    }
    retire();
  }

  // Returns whether the pins are as they were.
  bool drive_input() {
    if (in_.valid != 0) return true;
    if (offered_ == probes_.size() || idle_ < probes_[offered_].traffic.gap) {
      if (noisy_) in_.scramble(junk_);
      return idle_++ > 0 && !noisy_;
    }
    if (const int delay = probes_[offered_].traffic.reset_after; delay > 0) {
      reset_at_ = std::min(reset_at_, now_ + delay);
    }
    steps_ += transactions_[offered_].steps;
    in_.write(transactions_[offered_++].input);
    in_.valid = 1;
    idle_ = 0;
    return false;
  }

  // A noisy run first tries the other value of ready, which must not show in valid.
  void settle(bool ready) {
    std::uint8_t other_valid = 0;
    if (noisy_) {
      out_.ready = ready ? 0 : 1;
      unit_.settle();
      other_valid = out_.valid;
    }
    out_.ready = ready ? 1 : 0;
    unit_.settle();
    if (noisy_ && other_valid != out_.valid) {
      fail(Kind::kProtocol, block_.output.valid() + " depends on " + block_.output.ready());
    }
  }

  void check_output() {
    if (out_.valid == 0) {
      if (waited_ == 0) return;
      fail(Kind::kProtocol,
           block_.output.valid() + " fell before the " + block_.output.name + " was accepted");
    }
    if (!owes())
      fail(Kind::kProtocol, "the unit offers a " + block_.output.name + " that no input asks for");
    out_.read(actual_);
    const Beat& expected = transactions_[oldest_].outputs[result_];
    if (actual_ == expected) return;
    const std::string which =
        block_.output.name + " " + std::to_string(result_) + " of input " + std::to_string(oldest_);
    throw Failure{Kind::kMismatch,
                  now_,
                  which + (waited_ > 0 ? " changed while it was stalled" : " is wrong"),
                  oldest_,
                  expected,
                  actual_};
  }

  // Moves on to the oldest probe that may still give an output.
  void retire() {
    for (; oldest_ < accepted_ && !owes(); result_ = 0) outcome_.checked.push_back(oldest_++);
  }

  void watch(bool progress) {
    const bool waiting = in_.valid != 0 || owes();
    if (progress || (!waiting && has_work())) {
      longest_silence_ = std::max(longest_silence_, silence_);
      silence_ = 0;
    } else if (++silence_ > options_.patience && waiting) {
      now_ -= options_.patience;
      fail(Kind::kHang, "for " + std::to_string(options_.patience) +
                            " cycles the unit does not raise " +
                            (owes() ? block_.output.valid() : block_.input.ready()));
    }
  }

  void cover(HandshakeBins& bins, bool takes) {
    const bool stalled = out_.valid != 0 && out_.ready == 0;
    bins.links.hit(in_.valid, stalled ? 2 : out_.valid);
    if (out_.valid != 0 && !stalled) bins.stall.hit(waited_ > 16 ? 3 : std::min(waited_, 2));
    const bool after_gap = takes && probes_[accepted_].traffic.gap > 0;
    bins.flow.hit_each({takes && !after_gap, after_gap, stalled && in_.valid != 0 && !takes});
  }

  void check_rest() const {
    if (!status_.at_rest())
      fail(Kind::kProtocol, "busy_o, blocked_o or level_o is not 0 in an empty unit");
    if (options_.count_steps && status_.busy_cycles() != steps_) {
      fail(Kind::kProtocol, "busy_o was high for " + std::to_string(status_.busy_cycles()) +
                                " cycles, and the inputs take " + std::to_string(steps_) +
                                " steps");
    }
  }

  Unit& unit_;
  const Block& block_;
  const std::vector<Probe>& probes_;
  const std::vector<Transaction>& transactions_;
  const BenchOptions& options_;
  bool noisy_;
  Random junk_;
  std::uint8_t& running_;
  LinkPorts in_;
  LinkPorts out_;
  StatusCheck status_;
  Beat actual_;
  Outcome outcome_;

  Cycle now_ = -kResetCycles;
  Cycle reset_at_ = kNever;
  std::size_t offered_ = 0;  // Probes so far.
  std::size_t accepted_ = 0;
  std::size_t oldest_ = 0;  // The probe whose output comes next, and which of its outputs.
  std::size_t result_ = 0;
  int idle_ = 0;    // Cycles since an input was accepted, with none on offer.
  int waited_ = 0;  // Cycles for which the output on offer has been refused.
  Cycle silence_ = 0;
  Cycle longest_silence_ = 0;
  Count steps_ = 0;
};

}  // namespace

Test::Test(const Block& block, Stimulus given) : stimulus(std::move(given)) {
  for (const Probe& probe : stimulus.probes) transactions.push_back(block.transaction(probe));
}

const char* kind_name(Failure::Kind kind) {
  return std::array{"mismatch", "protocol", "hang", "stopped"}[static_cast<int>(kind)];
}

UnitOptions power_on(const Stimulus& stimulus) {
  return {.state_seed = stimulus.noise == 0 ? 0 : 1 + static_cast<int>(stimulus.noise >> 34)};
}

Outcome run_bench(Unit& unit, const Block& block, const Test& test, const BenchOptions& options) {
  return Bench(unit, block, test, options).run();
}

}  // namespace rastersim::verify
