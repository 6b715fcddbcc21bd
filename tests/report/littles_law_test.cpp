// Little's law on every queue. Each item's stay is rebuilt from the events that observers see, and
// so owes nothing to the counters behind the statistics.
#include <gtest/gtest.h>

#include <map>

#include "model/pipeline/simulation.h"
#include "sim/report/frame_profile.h"
#include "sim/stats/catalog.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

struct Stay {
  Cycle from;
  Cycle to;
};
using Stays = std::vector<Stay>;

class Events final : public Observer {
 public:
  bool wants_handoffs() const override { return true; }
  void on_handoffs(std::span<const Handoff> handoffs) override {
    for (const Handoff& one : handoffs) links_[{one.receiver, one.engine}].push_back(one);
  }
  void on_depth_results(std::span<const DepthResult> results) override {
    for (const DepthResult& one : results) {
      if (!one.late) early_tests_[one.engine].push_back(one.cycle);
    }
  }

  // In the queue between `stage` and `next`.
  Stays stays(StageId stage, StageId next, int engine) {
    const auto& in = links_[{stage, engine}];
    const auto& out = links_[{next, engine}];
    if (stage == StageId::kSetup) return in_setup(in, out);
    if (stage == StageId::kEarlyZ) return in_early_z(in, early_tests_[engine], out);
    if (stage == StageId::kShader) return warps(in, out);
    Stays stays;
    for (const Handoff& one : out) {
      const bool next_bin =
          stage == StageId::kDistribute && !stays.empty() && stays.back().from == one.cycles.issued;
      if (next_bin) stays.pop_back();
      stays.push_back({one.cycles.issued, one.cycles.accepted});
    }
    return stays;
  }

 private:
  using Link = std::vector<Handoff>;

  // Its registers come first. No event tells when a culled triangle left them.
  static Stays in_setup(const Link& in, const Link& out) {
    Stays stays;
    auto input = in.begin();
    for (const Handoff& output : out) {
      while (input->triangle != output.triangle || input->piece != output.piece) ++input;
      stays.push_back({input++->cycles.accepted, output.cycles.accepted});
    }
    return stays;
  }

  // A group leaves when it is tested, or when the shader takes what passed.
  static Stays in_early_z(const Link& in, const std::vector<Cycle>& tested, const Link& out) {
    Stays stays;
    auto output = out.begin();
    for (std::size_t i = 0; i < in.size(); ++i) {
      const bool passed = output != out.end() && output->cycles.offered == tested.at(i);
      stays.push_back({in[i].cycles.accepted, passed ? output++->cycles.accepted : tested.at(i)});
    }
    return stays;
  }

  // A warp opens when the group with its first quad is taken, if no group is larger than a warp.
  static Stays warps(const Link& in, const Link& out) {
    std::vector<Cycle> taken;
    for (const Handoff& group : in) {
      taken.insert(taken.end(), std::popcount(quad_heads(group.lanes)), group.cycles.accepted);
    }
    Stays stays;
    std::size_t quad = 0;
    for (const Handoff& part : out) {
      if (stays.empty() || stays.back().to != part.cycles.accepted) {
        stays.push_back({taken.at(quad), part.cycles.accepted});
      }
      quad += std::popcount(quad_heads(part.lanes));
    }
    return stays;
  }

  std::map<std::pair<StageId, int>, Link> links_;
  std::map<int, std::vector<Cycle>> early_tests_;
};

// How many items there are in each cycle.
std::vector<Count> census(const Stays& stays, Cycle cycles) {
  std::vector<Count> held(cycles + 1);
  for (const Stay& stay : stays) {
    ++held.at(stay.from);
    --held.at(stay.to);
  }
  std::partial_sum(held.begin(), held.end(), held.begin());
  held.pop_back();
  return held;
}

double mean(std::span<const Count> values) {
  return ratio(std::accumulate(values.begin(), values.end(), Count{0}), values.size());
}

void expect_littles_law(StageId stage, const StageCounts& counts, const Stays& stays,
                        Cycle cycles) {
  const StatisticList list = stage_statistics({{stage, counts}}, cycles);
  const auto reported = [&](const char* name) {
    return find_statistic(list, "stages." + std::string(stage_name(stage)) + ".queue." + name);
  };
  const double occupancy = mean(census(stays, cycles));
  const double arrival_rate = ratio(stays.size(), cycles);
  EXPECT_EQ(std::get<Count>(reported("items")), std::ssize(stays));
  EXPECT_NEAR(std::get<double>(reported("occupancy")), occupancy, 1e-9);
  EXPECT_NEAR(arrival_rate * std::get<double>(reported("residence")), occupancy, 1e-9);
}

// The report's chart of a queue, against the census in each of its intervals.
void expect_charted(const FrameProfile& profile, StageId stage, const Stays& stays, Cycle cycles) {
  const std::vector<Count> held = census(stays, cycles);
  const std::vector<double> charted = profile.timeline().occupancy(stage);
  const Cycle width = profile.timeline().width();
  ASSERT_EQ(std::ssize(charted), divide_up(cycles, width));
  for (Cycle start = 0; start < cycles; start += width) {
    ASSERT_NEAR(charted[start / width],
                mean(std::span(held).subspan(start, std::min(width, cycles - start))), 1e-9);
  }
}

// Returns the stages that it could check.
std::set<StageId> check_queues(const Frame& frame, const FrameFormat& format, Machine machine) {
  // Neither a stamp's earlier passes nor the middle of a group that fills a warp shows in an event.
  machine.edge.samples_per_cycle = format.samples;
  machine.quad.quads_per_cycle = std::min(machine.quad.quads_per_cycle, machine.shader.warp_quads);
  Events events;
  FrameProfile profile(format, machine);
  const Statistics statistics =
      Simulation(format, machine).run(frame, std::array<Observer*, 2>{&events, &profile});
  const Cycle cycles = statistics.cycles;
  profile.finish(cycles);

  std::set<StageId> checked;
  const StageTable stages = statistics.stages();
  for (auto entry = stages.begin(); entry != stages.end(); ++entry) {
    const StageId stage = entry->first;
    const StageId next =
        std::next(entry) == stages.end() ? StageId::kExit : std::next(entry)->first;
    SCOPED_TRACE(stage_name(stage));
    Stays all;
    for (int engine = 0; engine < machine.engines.count; ++engine) {
      const Stays stays = events.stays(stage, next, engine);
      all.insert(all.end(), stays.begin(), stays.end());
      if (stage > StageId::kDistribute) {
        expect_littles_law(stage, statistics.engines[engine].stages.at(stage), stays, cycles);
      }
      if (stage != StageId::kSetup && !stays.empty()) {
        EXPECT_LE(std::ranges::max(census(stays, cycles)), profile.queues().capacity(stage));
      }
    }
    const Funnel& funnel = statistics.funnel;
    const bool culls = stage == StageId::kSetup && machine.mode == PipelineMode::kImmediate &&
                       funnel.triangles_set_up < funnel.pieces;
    if (culls) continue;
    if (stage <= StageId::kDistribute) expect_littles_law(stage, entry->second, all, cycles);
    if (stage != StageId::kSetup && stage != StageId::kShader) {
      expect_charted(profile, stage, all, cycles);
    }
    if (!all.empty()) checked.insert(stage);
  }
  return checked;
}

TEST(LittlesLaw, HoldsOnAllTenQueues) {
  Triangles triangles;
  for (int layer = 0; layer < 24; ++layer) {
    const auto shift = static_cast<float>(layer);
    const Triangles square = rect(shift, 2 * shift, 90 + shift, 100, (layer * 7 % 24) / 32.0F);
    triangles.insert(triangles.end(), square.begin(), square.end());
  }
  for (const PipelineMode mode : {PipelineMode::kImmediate, PipelineMode::kTiled}) {
    isolated([&] {
      Machine machine;
      machine.mode = mode;
      machine.engines.count = 3;
      const Frame frame = frame_of({draw_of(triangles, {.cycles_per_quad = 5})});
      EXPECT_EQ(check_queues(frame, format_of(128, 100), machine).size(),
                mode == PipelineMode::kTiled ? 10 : 9);
    });
  }
}

TEST(LittlesLaw, HoldsOnRandomMachines) {
  for (int seed = 1; seed <= 100; ++seed) {
    SCOPED_TRACE(seed);
    isolated([&] {
      Random random(seed);
      const FrameFormat format = random_format(random);
      const Frame frame = random_frame(random, format);
      check_queues(frame, format, random_machine(random, format));
    });
  }
}

}  // namespace
}  // namespace rastersim::test
