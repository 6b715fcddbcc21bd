#include "sim/run/simulate.h"

#include "model/pipeline/simulation.h"
#include "sim/check/frame_check.h"
#include "sim/run/rtl_stages.h"
#include "sim/stats/catalog.h"
#include "tb/cosim/cosim.h"

namespace rastersim {
namespace {

void add_frame(RunResult& result, const Frame& frame, Statistics statistics) {
  FrameResult& added = result.frames.emplace_back(frame_statistics(statistics, result.settings));
  for (int pass = 0; pass < std::ssize(frame.passes); ++pass) {
    for (const Draw& draw : frame.passes[pass].draws) {
      added.draws.push_back({draw.name, pass, statistics.draws[added.draws.size()]});
    }
  }
  statistics.draws.clear();
  result.total += statistics;
}

void run_frame(Simulation& simulation, const Frame& frame, int frame_count,
               const SimulateOptions& options, RunResult& result) {
  const int index = static_cast<int>(result.frames.size());
  std::vector<Observer*> observers(options.observers.begin(), options.observers.end());
  std::optional<FrameCheck> check;
  if (options.check) {
    const bool given = index < std::ssize(options.golden);
    check.emplace(frame, result.settings.format, given ? &options.golden[index] : nullptr);
    observers.push_back(&check->observer());
  }
  for (RunObserver* observer : options.observers) observer->begin_frame(frame, index);

  const Count triangles = frame.triangle_count();
  const auto progress = [&](Count done) {
    if (options.progress) options.progress((index + ratio(done, triangles)) / frame_count);
  };
  progress(0);
  add_frame(result, frame, simulation.run(frame, observers, progress));

  // Before the verdict, which may replay the frame.
  std::vector<DepthCode> depth;
  if (!options.observers.empty()) depth = simulation.depth_image();
  if (check) result.failure = check->verdict(simulation);
  for (RunObserver* observer : options.observers) {
    observer->end_frame(depth, result.failure || index + 1 == frame_count);
  }
}

}  // namespace

RunResult simulate(const Workload& workload, const Settings& settings,
                   const SimulateOptions& options) {
  settings.validate();
  RunResult result;
  result.workload = workload.name();
  result.settings = settings;
  result.rtl = options.rtl;
  result.rtl_timed = stages_with_rtl_timing(settings);
  result.checked = options.check;

  int index = 0;
  try {
    const StageOverrides overrides =
        options.overrides != nullptr
            ? *options.overrides
            : rtl_overrides(parse_rtl_stages(options.rtl), settings.format, settings.machine);
    Simulation simulation(settings.format, settings.machine, overrides);
    for (; index < workload.frame_count(); ++index) {
      const bool given = index < std::ssize(options.frames);
      run_frame(simulation, given ? options.frames[index] : workload.frame(settings, index),
                workload.frame_count(), options, result);
      if (result.failure) break;
    }
  } catch (const CheckFailure& failure) {
    result.failure = {failure.what()};
  }
  if (result.failure) result.failure->frame = index;
  for (RunObserver* observer : options.observers) observer->end_run(result);
  return result;
}

std::vector<FrameDigest> golden_digests(const Workload& workload, const Settings& settings) {
  std::vector<FrameDigest> digests;
  digests.reserve(workload.frame_count());
  for (int index = 0; index < workload.frame_count(); ++index) {
    digests.push_back(*golden_digest(workload.frame(settings, index), settings.format));
  }
  return digests;
}

}  // namespace rastersim
