#include "sim/cli/core_command.h"

#include <iostream>
#include <list>

#include "sim/cli/exit_status.h"
#include "sim/cli/load_workload.h"
#include "sim/settings/presets.h"
#include "tb/core_bench/core_bench.h"
#include "tb/unit/blocks.h"

namespace rastersim {
namespace {

constexpr auto kRow = "{:<10} {:<22} {:<9} {:>9} {:>9} {:>10} {:>10} {:>8} {:>6} {:>6} {:>6}  {}\n";

struct Subject {
  Subject(std::string_view arch, Settings resolved)
      : name(std::filesystem::path(arch).stem()),
        settings(std::move(resolved)),
        bench(settings.format, settings.machine) {}

  std::string name;
  Settings settings;
  CoreBench bench;
};

// Of all the presets, only the default must be one that the core implements.
std::list<Subject> subjects_of(SettingsRequest request) {
  std::list<Subject> subjects;
  if (!request.arch.empty()) {
    subjects.emplace_back(request.arch, resolve_settings(request));
    return subjects;
  }
  for (const Preset& preset : presets()) {
    request.arch = preset.name;
    const Settings settings = resolve_settings(request);
    const auto refusal = core_refusal(settings.machine);
    if (refusal && !subjects.empty()) {
      spdlog::info("{} is left out: {}", preset.name, *refusal);
    } else {
      subjects.emplace_back(preset.name, settings);
    }
  }
  return subjects;
}

void print_row(const Subject& subject, const Workload& workload, Consumer consumer,
               const CoreComparison& result) {
  const auto rate = [&](Count count) {
    return fmt::format("{:.2f}",
                       static_cast<double>(count) / std::max<Cycle>(result.core_cycles, 1));
  };
  std::cout << fmt::format(kRow, subject.name,
                           std::filesystem::path(workload.name()).filename().string(),
                           consumer.stall_seed == 0 ? "ideal" : "stalling", result.triangles,
                           result.quads, result.core_cycles, result.model_cycles,
                           result.mistimed_quads, rate(result.triangles), rate(result.quads),
                           rate(result.pixels), result.agrees() ? "equal" : "DIFFERENT")
            << std::flush;
}

}  // namespace

int CoreCommand::execute() const {
  const std::vector<std::string> usual{"gen:random", "gen:grid", "gen:layers", "builtin"};
  std::vector<Workload> loaded;
  for (const std::string& name : workloads.empty() ? usual : workloads) {
    loaded.push_back(load_workload(name));
  }
  std::list<Subject> subjects = subjects_of(settings);

  std::cout << fmt::format(kRow, "", "", "", "", "", "core", "model", "mistimed", "tris", "quads",
                           "pixels", "model's");
  std::cout << fmt::format(kRow, "machine", "workload", "consumer", "triangles", "quads", "cycles",
                           "cycles", "quads", "/cycle", "/cycle", "/cycle", "timing");
  bool agree = true;
  for (Subject& subject : subjects) {
    for (const Workload& workload : loaded) {
      for (int index = 0; index < workload.frame_count(); ++index) {
        const Frame frame = workload.frame(subject.settings, index);
        for (const Consumer consumer : {Consumer{}, Consumer{.stall_seed = 1}}) {
          const CoreComparison result = subject.bench.run(frame, consumer);
          print_row(subject, workload, consumer, result);
          agree &= result.agrees();
        }
      }
    }
  }
  return agree ? kExitSuccess : kExitFailed;
}

}  // namespace rastersim
