#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "model/core/errors.h"
#include "sim/sweep/point_memory.h"
#include "sim/sweep/sweep.h"
#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// Counts the points that run, across processes.
struct Census {
  std::atomic<int> runs;
  std::atomic<int> running;
  std::atomic<int> most;
};

class Runner : public SweepTest {
 protected:
  ~Runner() override { munmap(census, sizeof *census); }

  // `act` is called in each point's process, before it is simulated.
  SweepResults run(const std::vector<std::string>& vary,
                   const std::function<void(const Settings&)>& act = {}) {
    std::ranges::transform(vary, std::back_inserter(study.varied), parse_varied_key);
    const DesignSpace space(study);
    study.varied.clear();
    census->runs = census->running = census->most = 0;
    options.simulator.run = [&](const Workload& workload, const Settings& settings,
                                const SimulateOptions& given) {
      ++census->runs;
      if (act) act(settings);
      return simulate(workload, settings, given);
    };
    return run_sweep(space, study.check, options);
  }

  // Stays until it has seen company, or long enough that it would have.
  void linger(int milliseconds) const {
    ++census->running;
    for (int waited = 0; waited < milliseconds && census->most < 2; ++waited) {
      if (census->running > 1) census->most = 2;
      usleep(1000);
    }
    --census->running;
  }

  static Column reasons(const SweepResults& results) {
    Column all;
    for (const SweepRow& row : results.rows) all.push_back(row.outcome.reason);
    return all;
  }

  Study study{.workloads = {"gen:layers"}, .size = "32x32"};
  SweepOptions options{.folder = out, .jobs = 2};
  Census* census =
      new (mmap(nullptr, sizeof(Census), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
          Census{};
};

TEST_F(Runner, OneGoldenResultServesEveryMachine) {
  const SweepResults results = run({"engines.count=1,2", "frame.samples=1,4", "gen.layers=1,2",
                                    "pipeline.mode=immediate,tiled"});
  EXPECT_EQ(results.count(PointStatus::kOk), 16);
  EXPECT_EQ(results.golden_renders, 4);
  EXPECT_EQ(run({"engines.count=1,2"}).golden_renders, 1);
  EXPECT_EQ(run({"engines.count=1,2"}).golden_renders, 0);
}

TEST_F(Runner, AMismatchWithTheSharedGoldenResultIsStoredWithoutNumbers) {
  study.workloads = {
      scratch.write("frames.toml", "frames = 2\n[[pass]]\n[[pass.draw]]\nsource = 'gen:layers'\n")};
  options.simulator.run = [](const Workload& workload, Settings settings,
                             const SimulateOptions& given) {
    if (settings.machine.engines.count == 2) settings.set("draw.depth_bias", "100");
    return simulate(workload, settings, given);
  };
  study.varied = {parse_varied_key("engines.count=1,2")};
  for (const int reused : {0, 2}) {
    const SweepResults results = run_sweep(DesignSpace(study), true, options);
    EXPECT_EQ(results.reused, reused);
    EXPECT_EQ(find_statistic(results.rows[0].outcome.statistics, "frame_count"), StatisticValue(2));
    EXPECT_EQ(results.rows[1].outcome.status, PointStatus::kFailed);
    EXPECT_NE(results.rows[1].outcome.reason, "");
    EXPECT_EQ(results.rows[1].outcome.statistics.size(), 1);
  }
}

// With two jobs, the only point starts beside the golden model.
class RunnerAhead : public Runner {
 protected:
  Outcome outcome(const std::function<bool(bool ahead)>& is_faulty) {
    options.simulator.run = [&](const Workload& workload, Settings settings,
                                const SimulateOptions& given) {
      ++census->runs;
      if (is_faulty(!given.check)) settings.set("draw.depth_bias", "100");
      return simulate(workload, settings, given);
    };
    return run_sweep(DesignSpace(study), true, options).rows.at(0).outcome;
  }
};

TEST_F(RunnerAhead, APointThatMatchesRunsOnceAndIsStoredAsChecked) {
  const Outcome stored = outcome([](bool ahead) { return !ahead; });
  EXPECT_EQ(find_statistic(stored.statistics, "check"), StatisticValue("pass"));
  EXPECT_EQ(census->runs, 1);
}

TEST_F(RunnerAhead, APointThatDiffersRunsAgainToBeDiagnosed) {
  const Outcome stored = outcome([](bool /*ahead*/) { return true; });
  EXPECT_EQ(stored.status, PointStatus::kFailed);
  EXPECT_THAT(stored.reason, HasSubstr("triangle 0"));
  EXPECT_EQ(census->runs, 2);
}

TEST_F(RunnerAhead, AFaultThatDoesNotRepeatStillFails) {
  const Outcome stored = outcome([](bool ahead) { return ahead; });
  EXPECT_EQ(stored.status, PointStatus::kFailed);
  EXPECT_THAT(stored.reason, HasSubstr("not when it was run again"));
}

TEST_F(RunnerAhead, ADifferenceInAnEarlierFrameIsSeen) {
  study.workloads = {scratch.write("two.toml", "frames = 2\n[[draw]]\nsource = 'gen:layers'\n")};
  options.simulator.run = [](const Workload& workload, const Settings& settings,
                             SimulateOptions given) {
    Settings biased = settings;
    biased.set("draw.depth_bias", "100");
    const Frame first = workload.frame(biased);
    given.frames = {&first, 1};
    return simulate(workload, settings, given);
  };
  EXPECT_EQ(run_sweep(DesignSpace(study), true, options).count(PointStatus::kFailed), 1);
}

TEST_F(Runner, WhatTheHostMayHaveCausedIsTriedAgainByTheNextSweep) {
  options.jobs = 1;
  const SweepResults results = run({"engines.count=1,2,3,4,5,6,7"}, [](const Settings& settings) {
    const int point = settings.machine.engines.count;
    if (point == 2) raise(SIGKILL);
    if (point == 3) raise(SIGTERM);
    if (point == 4) throw std::bad_alloc();
    if (point == 5) _exit(0);
    if (point == 6) throw InputError("no\ncompiler");
  });
  EXPECT_THAT(reasons(results),
              ElementsAre("", HasSubstr("killed"), HasSubstr("signal 15"), "out of memory",
                          "exited with status 0", "no compiler", ""));
  EXPECT_EQ(results.count(PointStatus::kUnfinished), 4);
  EXPECT_EQ(run({"engines.count=1,2,3,4,5,6,7"}).count(PointStatus::kOk), 7);
  EXPECT_EQ(census->runs, 5);
}

TEST_F(Runner, APointThatIsCrowdedOutRunsAgainAlone) {
  const SweepResults results = run({"engines.count=1,2"}, [this](const Settings& /*unused*/) {
    if (census->runs > 2) return linger(30);
    while (census->runs < 2) usleep(1000);
    raise(SIGKILL);
  });
  EXPECT_EQ(results.count(PointStatus::kOk), 2);
  EXPECT_EQ(census->runs, 4);
  EXPECT_EQ(census->most, 0);
}

TEST_F(Runner, PointsThatDoNotFitTogetherTakeTurns) {
  const Settings settings = resolve_settings({.size = study.size});
  const Bytes one = point_memory(Workload("gen:layers").load(settings), 1, settings, true);
  for (const Bytes memory : {one / 2, 2 * one - 1, 2 * one}) {
    options.memory = memory;
    options.folder = out / std::to_string(memory);
    const bool fit = memory == 2 * one;
    EXPECT_THAT(reasons(run({"memory.latency=1,2,3"}, [&](auto&) { linger(fit ? 60'000 : 30); })),
                Each(""));
    EXPECT_EQ(census->most, fit ? 2 : 0);
  }
}

TEST_F(Runner, ProgressRisesToOne) {
  std::vector<double> shares;
  options.progress = [&shares](double share) { shares.push_back(share); };
  run({"engines.count=1,2,3,4"});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST_F(Runner, MemoryIsTheLeastThatTheHostAndItsControlGroupsAllow) {
  scratch.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:  8000 kB\n");
  EXPECT_EQ(usable_memory(scratch.path()), 8'192'000);

  scratch.write("proc/self/cgroup", "0::/job/step\n");
  scratch.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  scratch.write("sys/fs/cgroup/job/memory.max", "5000\n");
  EXPECT_EQ(usable_memory(scratch.path()), 5000);

  scratch.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
  scratch.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(usable_memory(scratch.path()), 3000);
}

}  // namespace
}  // namespace rastersim::test
