#include "tests/bench/runner.h"

#include <sys/resource.h>

#include <ctime>

#include "model/golden/renderer.h"
#include "model/pipeline/simulation.h"
#include "tb/cosim/cosim.h"
#include "tests/egl/renderer.h"

namespace rastersim::bench {
namespace {

// Of every thread in the process, so that none can work unseen.
double cpu_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Runner opengl_runner(const Frame& frame, const FrameFormat& format) {
  const auto renderer = std::make_shared<egl::Renderer>(frame, format);
  // Counting would slow it, so it counts once. The draw after that compiles the timed shaders.
  const Count passed = renderer->samples_passed();
  renderer->draw();
  return [renderer, passed] {
    return Measurement{.seconds = cpu_seconds([&] { renderer->draw(); }), .samples_passed = passed};
  };
}

Runner golden_runner(const Frame& frame, const FrameFormat& format) {
  return [frame, format] {
    Measurement result;
    result.seconds = cpu_seconds([&] {
      golden::render(frame, format, [&](const golden::Fragment& fragment) {
        result.samples_passed += fragment.outcome == golden::Outcome::kPassed ? 1 : 0;
      });
    });
    return result;
  };
}

Runner model_runner(const Frame& frame, const Settings& settings, const Contestant& contestant) {
  contestant.simd->select();
  const StageOverrides rtl =
      rtl_overrides(parse_rtl_stages(contestant.rtl), settings.format, settings.machine);
  const auto simulation = std::make_shared<Simulation>(settings.format, settings.machine, rtl);
  return [frame, simulation] {
    const Statistics statistics = simulation->run(frame);
    return Measurement{.seconds = statistics.host_seconds,
                       .samples_passed = statistics.funnel.samples_passed};
  };
}

Settings settings_for(const Case& drawn, const Contestant& contestant, const Options& options) {
  SettingsRequest request = options.settings;
  request.sets.insert(request.sets.begin(), drawn.sets.begin(), drawn.sets.end());
  request.sets.insert(request.sets.end(), contestant.sets.begin(), contestant.sets.end());
  if (!contestant.arch.empty()) request.arch = contestant.arch;
  return resolve_settings(request);
}

}  // namespace

Runner make_runner(const Case& drawn, const Contestant& contestant, const Options& options) {
  const Settings settings = settings_for(drawn, contestant, options);
  const Frame frame = drawn.frame(settings);
  const Runner run = contestant.kind == Kind::kOpenGl   ? opengl_runner(frame, settings.format)
                     : contestant.kind == Kind::kGolden ? golden_runner(frame, settings.format)
                                                        : model_runner(frame, settings, contestant);
  return [run, triangles = frame.triangle_count()] {
    Measurement result = run();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    result.triangles = triangles;
    result.peak_kilobytes = usage.ru_maxrss;
    return result;
  };
}

}  // namespace rastersim::bench
