#include "tests/bench/contestants.h"

#include "sim/settings/presets.h"
#include "tests/bench/select.h"

namespace rastersim::bench {
namespace {

std::vector<Contestant> every_contestant() {
  std::vector<Contestant> all{{"llvmpipe", "", Kind::kOpenGl},
                              {"model", "llvmpipe"},
                              {"rtl:edge", "model", Kind::kModel, "edge"},
                              {"rtl:all", "model", Kind::kModel, "all"},
                              {"golden", "llvmpipe", Kind::kGolden}};
  for (const Preset& preset : presets()) {
    const std::string name(preset.name);
    all.push_back({.name = "preset:" + name, .baseline = "model", .arch = name});
  }
  const auto vary = [&](const std::string& group, const std::string& key,
                        const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      all.push_back({.name = (group + ":").append(value),
                     .baseline = "model",
                     .sets = {(key + "=").append(value)},
                     .same_format = !key.starts_with("frame.")});
    }
  };
  vary("engines", "engines.count", {"16"});
  vary("samples", "frame.samples", {"4", "16"});
  vary("depth", "frame.depth_format", {"d16", "d32f"});
  vary("traversal", "walker.traversal", {"bbox", "scanline"});
  return all;
}

std::vector<test::SimdTarget> select_targets(const Options& options) {
  std::vector<test::SimdTarget> targets = test::simd_targets();
  if (!options.simd.empty()) return select(targets, options.simd, "SIMD target");
  const std::string widest = targets.front().name;
  std::erase_if(targets, [&](const auto& t) { return t.name != widest && t.name != "AVX2"; });
  return targets;
}

}  // namespace

std::vector<Contestant> select_contestants(const Options& options) {
  const std::vector<std::string> usual{"llvmpipe", "model", "rtl", "golden"};
  const std::vector<test::SimdTarget> targets = select_targets(options);
  std::vector<Contestant> contestants;
  for (Contestant contestant :
       select(every_contestant(), options.contestants.empty() ? usual : options.contestants,
              "contestant")) {
    contestant.simd = targets.front();
    contestants.push_back(contestant);
    if (contestant.name != "model") continue;
    for (std::size_t i = 1; i < targets.size(); ++i) {
      contestant.name = "model:" + targets[i].name;
      contestant.simd = targets[i];
      contestants.push_back(contestant);
    }
  }
  return contestants;
}

}  // namespace rastersim::bench
