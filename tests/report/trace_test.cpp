#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace rastersim::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// A trace, read as Perfetto reads it. A track's name is "process/thread" or "process/counter".
struct Tracks {
  explicit Tracks(const std::string& text) : whole(json::parse(text)) {
    std::map<int, std::string> processes;
    std::map<int, std::string> threads;
    for (const json& event : whole["traceEvents"]) {
      const std::string name = event["name"];
      const std::string group = processes[event["pid"]] + "/";
      if (event["ph"] == "M") {
        (name == "process_name" ? processes[event["pid"]] : threads[event["tid"]]) =
            event["args"]["name"];
      } else if (event["ph"] == "C") {
        counters[group + name][event["ts"]] = event["args"].front();
      } else if (event["ph"] != "X") {
        flows[event["id"]].emplace_back(group + threads.at(event["tid"]), event["ts"]);
      } else if (threads.at(event["tid"]) != "window") {
        auto& track = cycles[group + threads.at(event["tid"])];
        for (int i = 0; i < event["dur"]; ++i) {
          EXPECT_TRUE(track.emplace(event["ts"].get<int>() + i, name).second)
              << "overlap " << event;
        }
      }
    }
  }

  int level(const std::string& counter, int cycle) const {
    if (!counters.contains(counter)) return 0;
    const auto after = counters.at(counter).upper_bound(cycle);
    return after == counters.at(counter).begin() ? 0 : std::prev(after)->second;
  }

  json whole;
  std::map<std::string, std::map<int, std::string>> cycles;  // The slice in each.
  std::map<std::string, std::map<int, int>> counters;
  std::map<int, std::vector<std::pair<std::string, double>>> flows;
};

class Trace : public testing::Test {
 protected:
  Finished run(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"run", "gen:random", "--size", "128x96", "--json", "--set",
                                         "gen.triangles=150", "--trace", file});
    return run_rastersim(arguments);
  }

  Tracks trace(const Arguments& arguments) {
    last = run(arguments);
    EXPECT_EQ(last.status, 0) << last.err;
    return Tracks(read_bytes(file));
  }

  static void expect_part(const Tracks& part, const Tracks& whole, int first, int last) {
    auto cycles = whole.cycles;
    for (auto& [name, track] : cycles) {
      std::erase_if(track, [&](const auto& at) { return at.first < first || at.first > last; });
    }
    std::erase_if(cycles, [](const auto& track) { return track.second.empty(); });
    EXPECT_EQ(part.cycles, cycles);
    for (const auto& [name, levels] : whole.counters) {
      for (int cycle = first; cycle <= last; ++cycle) {
        ASSERT_EQ(part.level(name, cycle), whole.level(name, cycle)) << name << " at " << cycle;
      }
    }
  }

  ScratchDir dir;
  std::string file = dir.path() / "trace.json";
  Finished last{};
};

TEST_F(Trace, AgreesWithTheStatistics) {
  const Tracks tracks = trace({});
  const json statistics = json::parse(last.out);
  for (const std::string stage : {"walker", "hiz", "edge", "quad", "early_z"}) {
    const json& counts = statistics["stages"][stage];
    EXPECT_EQ(tracks.cycles.at("engine 0/" + stage).size(),
              counts["busy"].get<int>() + counts["blocked"].get<int>());
    double held = 0;
    for (int cycle = 0; cycle < statistics["cycles"]; ++cycle) {
      held += tracks.level("engine 0/" + stage, cycle);
    }
    EXPECT_NEAR(held / statistics["cycles"].get<double>(), counts["queue"]["occupancy"], 1e-9);
  }
  EXPECT_EQ(tracks.whole["otherData"]["cut"], false);
}

TEST_F(Trace, FlowsFollowEachTriangleFromClipToTheExit) {
  for (const std::string mode : {"immediate", "tiled"}) {
    const Tracks tracks =
        trace({"--set", "pipeline.mode=" + mode, "--set", "engines.count=3", "--set",
               "clip.triangles_per_cycle=4", "--set", "setup.triangles_per_cycle=2"});
    std::set<std::pair<std::string, std::string>> arrivals;
    for (const auto& flow : tracks.flows) {
      const auto& ends = flow.second;
      ASSERT_EQ(ends.size(), 2);
      EXPECT_LE(ends[0].second, ends[1].second);
      const auto slice = [&](int end) {
        return tracks.cycles.at(ends[end].first).at(static_cast<int>(ends[end].second));
      };
      EXPECT_EQ(slice(1), ends[1].first.ends_with("exit") ? "warp" : slice(0));
      arrivals.emplace(ends[1].first, slice(1));
    }
    EXPECT_TRUE(arrivals.contains({"engine 2/exit", "warp"}));
    for (const auto& [track, cycles] : tracks.cycles) {
      if (track.starts_with("front end")) continue;
      for (const auto& [cycle, slice] : cycles) {
        ASSERT_TRUE(arrivals.contains({track, slice})) << track << " " << slice;
      }
    }
  }
}

TEST_F(Trace, OfSomeCyclesIsPartOfTheWhole) {
  const Tracks whole = trace({});
  expect_part(trace({"--trace-cycles", "300:700"}), whole, 300, 700);
}

TEST_F(Trace, OfSomeTrianglesHasOnlyThose) {
  std::set<std::string> names;
  for (const auto& [track, cycles] : trace({"--trace-triangles", "20:21"}).cycles) {
    for (const auto& [cycle, name] : cycles) names.insert(name);
  }
  EXPECT_THAT(names, testing::ElementsAre("triangle 20", "triangle 21", "warp"));
}

TEST_F(Trace, SaysWhereItWasCutAndIsWholeUntilThen) {
  const Tracks whole = trace({"--set", "engines.count=2"});
  const Tracks cut = trace({"--set", "engines.count=2", "--trace-limit", "1000"});
  EXPECT_THAT(last.err, HasSubstr("cut short by --trace-limit"));
  EXPECT_EQ(cut.whole["otherData"]["cut"], true);
  const std::string window = cut.whole["otherData"]["window"];
  expect_part(cut, whole, 0, std::stoi(window.substr(window.find(" to ") + 4)));
  EXPECT_LT(cut.flows.size(), whole.flows.size() / 2);
}

TEST_F(Trace, SaysThatItLacksAnRtlStagesQueue) {
  Tracks model = trace({});
  EXPECT_THAT(last.err, testing::Not(HasSubstr("RTL")));
  const Tracks rtl = trace({"--rtl", "edge"});
  EXPECT_THAT(rtl.whole["otherData"]["window"].get<std::string>(),
              HasSubstr("without RTL stages' queues"));
  EXPECT_EQ(model.counters.erase("engine 0/edge"), 1);
  EXPECT_EQ(rtl.counters, model.counters);
}

TEST_F(Trace, SaysIfTheWindowIsEmpty) {
  EXPECT_TRUE(trace({"--trace-cycles", "99999999:"}).cycles.empty());
  EXPECT_THAT(last.err, HasSubstr("nothing of frame 0"));
}

TEST_F(Trace, RefusesBadOptions) {
  for (const char* window : {"7", "9:3", "-1:4", "1:x", "1:99999999999999999999"}) {
    expect_refusal(run({std::string("--trace-cycles=") + window}), "FIRST:LAST");
  }
  expect_refusal(run({"--trace-frame", "1"}), "--trace-frame");
  expect_refusal(run({"--trace-limit", "0"}), "--trace-limit");
  file = dir.path() / "missing" / "trace.json";
  expect_refusal(run({}), "No such file");
}

TEST_F(Trace, NeverReplacesAnotherKindOfFile) {
  const std::string triangle = "0 0 0 4 0 0 0 4 0\n";
  const std::string scene = dir.write("scene.tri", triangle);
  expect_refusal(run_rastersim({"run", "--trace", scene}), "not a trace");
  EXPECT_EQ(read_bytes(scene), triangle);
}

}  // namespace
}  // namespace rastersim::test
