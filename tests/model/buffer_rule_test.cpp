#include <gtest/gtest.h>

#include <deque>
#include <optional>

#include "model/core/random.h"
#include "model/pipeline/link/buffer.h"
#include "model/pipeline/link/issue_slot.h"

// A chain of stages is simulated twice: by the buffer rule, and register by register on a clock.
namespace rastersim::test {
namespace {

constexpr int kItems = 300;

struct StagePlan {
  StageSize size;
  std::vector<int> steps;  // For each item.
  std::vector<bool> kept;
};

struct Plan {
  std::vector<Cycle> arrivals;
  std::vector<StagePlan> stages;
  std::vector<bool> sink_ready;  // Repeats.

  bool ready(Cycle cycle) const { return sink_ready[cycle % sink_ready.size()]; }
};

struct Result {
  std::vector<std::pair<int, Cycle>> exits;
  std::vector<StageCounts> counts;
  std::vector<Cycle> starved;
  Cycle cycles = 0;
};

Plan random_plan(std::uint64_t seed) {
  Random random(seed);
  Plan plan;
  const double idle = random.pick({0.0, 0.1, 0.6});
  for (Cycle cycle = 0; plan.arrivals.size() < kItems; ++cycle) {
    if (!random.chance(idle)) plan.arrivals.push_back(cycle);
  }
  plan.stages.resize(random.between(1, 6));
  for (StagePlan& stage : plan.stages) {
    stage.size = {random.between(1, 6), random.pick({2, 2, 3, 9})};
    const double slow = random.pick({0.0, 0.05, 0.5});
    const double dropped = random.pick({0.0, 0.0, 0.2});
    for (int item = 0; item < kItems; ++item) {
      stage.steps.push_back(random.chance(slow) ? random.between(2, 12) : 1);
      stage.kept.push_back(!random.chance(dropped));
    }
  }
  const double stall = random.pick({0.0, 0.3, 0.8});
  plan.sink_ready = {true};
  for (int i = 0; i < 96; ++i) plan.sink_ready.push_back(!random.chance(stall));
  return plan;
}

class Annotated {
 public:
  explicit Annotated(const Plan& plan) : plan_(plan), slots_(plan.stages.size()) {
    for (const StagePlan& stage : plan.stages) buffers_.push_back(Buffer::of_stage(stage.size));
  }

  Result run() {
    Cycle next = 0;
    for (int item = 0; item < kItems; ++item) {
      next = offer(0, item, std::max(next, plan_.arrivals[item])) + 1;
    }
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      result_.cycles = std::max({result_.cycles, slots_[i].next(), buffers_[i].empty_at()});
      buffers_[i].take_counts(result_.counts.emplace_back(slots_[i].take_counts()));
    }
    for (const StageCounts& counts : result_.counts) {
      result_.starved.push_back(result_.cycles - counts.busy - counts.blocked());
    }
    return result_;
  }

 private:
  Cycle offer(std::size_t stage, int item, Cycle cycle) {
    if (stage == slots_.size()) {
      while (!plan_.ready(cycle)) ++cycle;
      result_.exits.emplace_back(item, cycle);
      return cycle;
    }
    IssueSlot& slot = slots_[stage];
    Buffer& buffer = buffers_[stage];
    slot.wake(cycle);
    slot.step(plan_.stages[stage].steps[item] - 1);
    if (!plan_.stages[stage].kept[item]) return slot.step();
    const Cycle issued = slot.issue(buffer.room());
    buffer.pass(issued, offer(stage + 1, item, buffer.due(issued)));
    return issued;
  }

  const Plan& plan_;
  std::vector<IssueSlot> slots_;
  std::vector<Buffer> buffers_;
  Result result_;
};

struct ClockedStage {
  std::vector<std::optional<int>> registers;
  std::deque<int> fifo;
  int steps_done = 0;
  StageCounts counts;
  Cycle starved = 0;

  std::optional<int> output() const {
    return fifo.empty() ? std::nullopt : std::optional(fifo.front());
  }
  Count held() const {
    return std::ssize(fifo) + std::ranges::count_if(registers, &std::optional<int>::has_value);
  }

  // Returns whether it accepts the input.
  bool tick(const StagePlan& plan, std::optional<int> input, bool output_taken) {
    counts.residence += held();
    const bool fifo_ready = std::ssize(fifo) < plan.size.queue;
    if (output_taken) fifo.pop_front();
    if (!registers.empty() && registers.back() && fifo_ready) {
      fifo.push_back(*std::exchange(registers.back(), std::nullopt));
    }
    for (auto i = std::ssize(registers) - 1; i > 0; --i) {
      if (!registers[i]) std::swap(registers[i], registers[i - 1]);
    }
    if (!input) {
      ++starved;
      return false;
    }
    const bool last = steps_done + 1 == plan.steps[*input];
    const bool emits = last && plan.kept[*input];
    if (emits && (registers.empty() ? !fifo_ready : registers.front().has_value())) {
      ++counts.blocked_by(Stall::kQueue);
      return false;
    }
    ++counts.busy;
    steps_done = last ? 0 : steps_done + 1;
    if (emits) {
      ++counts.items;
      if (registers.empty()) {
        fifo.push_back(*input);
      } else {
        registers.front() = input;
      }
    }
    return last;
  }
};

Result run_clocked(const Plan& plan) {
  std::vector<ClockedStage> stages(plan.stages.size());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stages[i].registers.resize(plan.stages[i].size.latency - 1);
  }
  Result result;
  const auto holds = [](const ClockedStage& stage) { return stage.held() > 0; };
  for (int next = 0; next < kItems || std::ranges::any_of(stages, holds); ++result.cycles) {
    const Cycle now = result.cycles;
    bool taken = stages.back().output() && plan.ready(now);
    if (taken) result.exits.emplace_back(*stages.back().output(), now);
    const bool arrived = next < kItems && plan.arrivals[next] <= now;
    for (auto i = std::ssize(stages) - 1; i >= 0; --i) {
      const auto source = arrived ? std::optional(next) : std::nullopt;
      taken = stages[i].tick(plan.stages[i], i > 0 ? stages[i - 1].output() : source, taken);
    }
    next += taken ? 1 : 0;
  }
  for (const ClockedStage& stage : stages) {
    result.counts.push_back(stage.counts);
    result.starved.push_back(stage.starved);
  }
  return result;
}

// The clocked side adds up occupancy cycle by cycle and the rule adds up waits item by item, so
// equal counts are also Little's law.
TEST(BufferRule, MatchesAClockedChainInEveryExitAndCount) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Plan plan = random_plan(seed);
    const Result rule = Annotated(plan).run();
    const Result clocked = run_clocked(plan);
    ASSERT_EQ(rule.exits, clocked.exits) << "seed " << seed;
    ASSERT_EQ(rule.cycles, clocked.cycles) << "seed " << seed;
    ASSERT_EQ(rule.starved, clocked.starved) << "seed " << seed;
    ASSERT_TRUE(rule.counts == clocked.counts) << "seed " << seed;
  }
}

TEST(SharedSlot, WithWholeCyclesIsAnIssueSlot) {
  Random random(1);
  IssueSlot plain;
  SharedSlot shared;
  for (int i = 0; i < 1000; ++i) {
    const Cycle offer = plain.next() + random.between(-3, 3);
    const Cycle room = plain.next() + random.between(-3, 8);
    const int steps = random.between(1, 4);
    plain.wake(offer);
    shared.wake(offer);
    plain.step(steps - 1);
    ASSERT_EQ(shared.issue(steps * SharedSlot::kCycle, room), plain.issue(room));
  }
  EXPECT_TRUE(shared.take_counts() == plain.take_counts());
}

TEST(SharedSlot, CountsACycleOnceAndItsUnusedShare) {
  constexpr SharedSlot::Share kQuarter = SharedSlot::kCycle / 4;
  SharedSlot slot;
  std::vector<Cycle> cycles;
  for (const Cycle room : {0, 0, 0, 0, 0, 0, 5, 0}) cycles.push_back(slot.issue(kQuarter, room));
  EXPECT_EQ(cycles, (std::vector<Cycle>{0, 0, 0, 0, 1, 1, 5, 5}));
  const StageCounts counts = slot.take_counts();
  EXPECT_EQ(counts.busy, 3);
  EXPECT_EQ(counts.blocked(), 3);
  EXPECT_EQ(counts.spare, 1);
}

}  // namespace
}  // namespace rastersim::test
