#include "sim/check/diagnosis.h"

#include <fmt/core.h>

#include "sim/check/blame.h"
#include "sim/check/passed_samples.h"
#include "sim/check/triangle_index.h"

namespace rastersim {
namespace {

class PassedSamples final : public Observer {
 public:
  PassedSamples(TriangleId id, int samples) : id_(id), samples_(samples) {}

  void on_depth_results(std::span<const DepthResult> results) override {
    for (const DepthResult& result : results) {
      if (result.triangle->tag.id != id_) continue;
      for_each_passed(result, samples_, [this](auto... sample) { keys.emplace_back(sample...); });
    }
  }

  std::vector<SampleKey> keys;

 private:
  TriangleId id_;
  int samples_;
};

void replay(Simulation& simulation, const Frame& frame, Observer& observer) {
  simulation.run(frame, std::array{&observer});
}

std::optional<SampleKey> first_wrong_sample(Simulation& simulation, const Frame& frame,
                                            const FrameFormat& format, TriangleId id) {
  PassedSamples actual(id, format.samples);
  replay(simulation, frame, actual);
  std::vector<SampleKey> expected;
  golden::render(frame, format, [&](const golden::Fragment& f) {
    if (f.id == id && f.outcome == golden::Outcome::kPassed) {
      expected.emplace_back(f.x, f.y, f.sample, f.depth);
    }
  });
  std::ranges::sort(expected);
  std::ranges::sort(actual.keys);
  const auto [ours, theirs] = std::ranges::mismatch(actual.keys, expected);
  if (ours == actual.keys.end()) {
    return theirs == expected.end() ? std::nullopt : std::optional(*theirs);
  }
  return theirs == expected.end() ? *ours : std::min(*ours, *theirs);
}

Failure wrong_depth_image(const Simulation& simulation, const Frame& frame,
                          const FrameFormat& format) {
  const std::vector<DepthCode> actual = simulation.depth_image();
  const std::vector<DepthCode> expected = golden::render(frame, format, [](const auto&) {});
  const auto [ours, theirs] = std::ranges::mismatch(actual, expected);
  if (ours == actual.end()) return {"the given golden digests are not those of this frame"};
  const auto index = ours - actual.begin();
  const auto pixel = index / format.samples;
  return {fmt::format(
      "every triangle passed the right samples, but the depth buffer ends wrong at pixel ({}, {}), "
      "sample {}\n  golden:   {}\n  pipeline: {}",
      pixel % format.width, pixel / format.width, index % format.samples,
      depth_text(*theirs, format.depth_format), depth_text(*ours, format.depth_format))};
}

std::string triangle_text(const Frame& frame, TriangleId id) {
  const TriangleIndex index(frame);
  const int draw = index.draw_of(id);
  return fmt::format("triangle {} (draw {}, '{}')", id, draw, index.draws()[draw].draw->name);
}

}  // namespace

Failure diagnose(Simulation& simulation, const Frame& frame, const FrameFormat& format,
                 const FrameDigest& expected, const FrameDigest& actual) {
  const auto wrong = std::ranges::mismatch(actual.triangles, expected.triangles).in1;
  if (wrong == actual.triangles.end()) return wrong_depth_image(simulation, frame, format);
  const auto id = static_cast<TriangleId>(wrong - actual.triangles.begin());

  const std::optional<SampleKey> key = first_wrong_sample(simulation, frame, format, id);
  if (!key) {
    return {triangle_text(frame, id) +
            " differed from the golden model's, but not when the frame was replayed: a stage "
            "keeps state from one frame to the next, or reads what it has not set"};
  }
  PixelHistory history(format, key->x(), key->y());
  history.follow(id);
  replay(simulation, frame, history);
  const Mismatch found =
      blame(id, *key, history, golden_pixel(frame, format, key->x(), key->y())[id], format);
  return {fmt::format("{} is wrong at pixel ({}, {}), sample {}: stage {}, engine {}, cycle {}\n"
                      "  golden:   {}\n  pipeline: {}",
                      triangle_text(frame, id), found.x, found.y, found.sample, found.stage,
                      found.engine, found.cycle, found.expected, found.actual),
          0, found};
}

}  // namespace rastersim
