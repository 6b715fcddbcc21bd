#include "sim/sweep/sweep.h"

#include <sys/auxv.h>

#include <algorithm>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/sweep/fingerprint.h"
#include "sim/sweep/point_runner.h"

namespace rastersim {
namespace {

void require_possible_point(const DesignSpace& space, const Simulator& simulator) {
  std::string first_reason;
  for (int point = 0; point < space.combinations(); ++point) {
    try {
      simulator.identify(space.settings(point));
      return;
    } catch (const InputError& error) {
      if (first_reason.empty()) first_reason = error.what();
    }
  }
  throw InputError("no point is possible: " + first_reason);
}

std::vector<KnownWorkload> load_workloads(const DesignSpace& space, const SweepOptions& options) {
  std::vector<KnownWorkload> workloads;
  for (const std::string& name : space.workloads()) {
    const Workload& loaded = workloads.emplace_back(load_known_workload(name)).workload;
    if (options.warn) std::ranges::for_each(loaded.notes(), options.warn);
  }
  return workloads;
}

// As it was started. A bare root has no /proc/self/exe.
const char* program_path() {
  return reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

int SweepResults::count(PointStatus status) const {
  return static_cast<int>(
      std::ranges::count(rows, status, [](const SweepRow& row) { return row.outcome.status; }));
}

SweepResults run_sweep(const DesignSpace& space, bool check, const SweepOptions& options) {
  require_possible_point(space, options.simulator);
  const std::vector<KnownWorkload> workloads = load_workloads(space, options);
  const SweepFolder folder(options.folder);
  Fingerprint program;
  program.add_file(program_path()).add(check ? "check" : "");

  SweepResults results;
  std::vector<std::string> keys;  // Of each row; empty if it is impossible.
  PointRunner runner(space, check, options, folder);
  for (Count next = options.shard.index; next < space.size(); next += options.shard.count) {
    SweepRow& row = results.rows.emplace_back(static_cast<int>(next), Outcome{});
    const KnownWorkload& workload = workloads[space.workload_of(row.point)];
    try {
      const Settings settings = space.settings(row.point);
      Fingerprint inputs = program;
      inputs.add(workload.fingerprint).add(settings).add(options.simulator.identify(settings));
      std::string key = inputs.hex();
      if (folder.load(key)) {
        ++results.reused;
      } else {
        runner.add(row.point, key, workload, settings);
      }
      keys.push_back(std::move(key));
    } catch (const InputError& error) {
      row.outcome = {PointStatus::kImpossible, one_line(error.what())};
      keys.emplace_back();
    }
  }

  // Statistics are read only afterwards, since a fork costs more the more the parent holds.
  runner.run();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    SweepRow& row = results.rows[i];
    if (const auto held = runner.unstored().find(row.point); held != runner.unstored().end()) {
      row.outcome = held->second;
    } else if (!keys[i].empty()) {
      row.outcome = folder.load(keys[i]).value_or(
          Outcome{PointStatus::kUnfinished, "its file was removed during the sweep"});
    }
  }
  folder.tidy();
  results.golden_renders = runner.golden_renders();
  results.storage_error = runner.storage_error();
  return results;
}

}  // namespace rastersim
