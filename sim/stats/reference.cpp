#include "sim/stats/reference.h"

#include <fmt/core.h>

#include "sim/stats/catalog.h"
#include "sim/stats/json.h"

namespace rastersim {
namespace {

constexpr std::string_view kPage = R"(# Statistics

`rastersim config --reference statistics` prints this page.

`stats.json` and `--json` hold nested objects: `quads.shaded` is `{{"quads": {{"shaded": N}}}}`. A
sweep's CSV uses the dotted names. With several frames, counts are sums over all of them. A ratio of
nothing to nothing is 0. Only the values under `host` differ between two runs.

## Layout

| Key | Holds |
|---|---|
| `version` | The format's version, {version}. |
| `workload`, `rtl` | The workload's name, and the stages that were RTL in this run. |
| `failure` | Only if `check` is `fail`: `message` and `frame`. A mismatch adds `triangle`, `pixel`, `sample`, `stage`, `engine`, `cycle`, `expected` and `actual`. A frame that a hang or an assertion stopped is in no statistic. |
| `settings` | Every [setting](settings.md), resolved. A scene file may give its draws other values. |
| `engines` | For each engine: the funnel from tiles onward, and its stages. |
| `frames` | For each frame: the totals, the funnel, the stages and the latencies. |
| `draws` | For each draw of each frame, in the order drawn: `name`, `frame`, `pass` and the funnel. Clears and the stores that end a pass belong to no draw. |

## Totals
{totals}
## Funnel

Each loss has its reason. `triangles.after_clip` is the three culled counts and `triangles.set_up`,
except in tiled mode. `samples.covered` is `early_z.samples_killed`, `samples.discarded`,
`samples.failed_late` and `samples.passed`.
{funnel}
## Stages

NAME is clip, tiler, setup, distribute, walker, hiz, edge, quad, early_z or shader; a machine has
only those that it uses. Busy, starved and blocked add up to `cycles`. With several engines, a stage
is given as it ran in the engine where it worked most. [timing.md](timing.md) defines a step.
{stages}
## Latencies

KIND is `triangle`, from a triangle's entry to its last quad's exit, over triangles with a shaded
quad; or `quad`, from leaving the quad emitter to leaving the shader. `latency.KIND.histogram` lists
the buckets that are not empty, each with `min`, `max` and `count`.
{latencies})";

struct Section {
  std::string text = "\n| Statistic | Meaning |\n|---|---|\n";

  void add(std::string_view path, std::string_view help) {
    text += fmt::format("| `{}` | {} |\n", path, help);
  }
};

}  // namespace

std::string statistics_markdown() {
  RunResult example;
  example.frames.emplace_back();
  example.total.front_end[StageId::kClip] = {};
  const StatisticList counted = funnel_statistics({}, example.settings);

  Section totals;
  Section funnel;
  Section stages;
  Section latencies;
  for (const auto& [path, value, help] : run_statistics(example)) {
    if (constexpr std::string_view kStage = "stages.clip."; path.starts_with(kStage)) {
      stages.add("stages.NAME." + path.substr(kStage.size()), help);
    } else if (constexpr std::string_view kKind = "latency.quad."; path.starts_with(kKind)) {
      latencies.add("latency.KIND." + path.substr(kKind.size()), help);
    } else if (std::ranges::count(counted, path, &Statistic::path) > 0) {
      funnel.add(path, help);
    } else if (!path.starts_with("latency.")) {
      totals.add(path, help);
    }
  }
  return fmt::format(kPage, fmt::arg("version", kStatisticsVersion),
                     fmt::arg("totals", totals.text), fmt::arg("funnel", funnel.text),
                     fmt::arg("stages", stages.text), fmt::arg("latencies", latencies.text));
}

}  // namespace rastersim
