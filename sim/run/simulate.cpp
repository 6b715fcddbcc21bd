#include "sim/run/simulate.h"

#include "model/pipeline/simulation.h"
#include "sim/check/frame_check.h"
#include "sim/run/host.h"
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
  const FrameFormat& format = result.settings.format;
  std::optional<FrameCheck> check;
  std::optional<DigestObserver> digest;
  if (options.check) {
    const bool given = index < std::ssize(options.golden);
    check.emplace(frame, format, given ? &options.golden[index] : nullptr, usable_cores());
    observers.push_back(&check->observer());
  } else if (options.on_digest) {
    observers.push_back(&digest.emplace(frame, format));
  }
  for (RunObserver* observer : options.observers) observer->begin_frame(frame, index);

  const Count triangles = frame.triangle_count();
  const auto progress = [&](Count done) {
    if (options.progress) options.progress((index + ratio(done, triangles)) / frame_count);
  };
  progress(0);
  add_frame(result, frame, simulation.run(frame, observers, progress));
  if (digest) options.on_digest(pipeline_digest(*digest, simulation, format));

  // Before the verdict, which may replay the frame.
  std::vector<DepthCode> depth;
  if (std::ranges::any_of(options.observers, &RunObserver::wants_depth)) {
    depth = simulation.depth_image();
  }
  const auto end_frame = [&](bool last) {
    for (RunObserver* observer : options.observers) observer->end_frame(depth, last);
  };
  // The run ends here whatever the verdict, so pictures need not wait for the golden model.
  const bool final_frame = index + 1 == frame_count;
  if (final_frame) end_frame(true);
  if (check) result.failure = check->verdict(simulation);
  if (!final_frame) end_frame(result.failure.has_value());
}

Frame frame_of(const Workload& workload, const Settings& settings, std::span<const Frame> given,
               int index) {
  return index < std::ssize(given) ? given[index] : workload.frame(settings, index);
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
      run_frame(simulation, frame_of(workload, settings, options.frames, index),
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

std::vector<FrameDigest> golden_digests(const Workload& workload, const Settings& settings,
                                        std::span<const Frame> frames) {
  std::vector<FrameDigest> digests;
  digests.reserve(workload.frame_count());
  for (int index = 0; index < workload.frame_count(); ++index) {
    digests.push_back(*golden_digest(frame_of(workload, settings, frames, index), settings.format));
  }
  return digests;
}

}  // namespace rastersim
