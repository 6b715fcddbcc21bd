#include "sim/cli/run_command.h"

#include <spdlog/spdlog.h>

#include <iostream>

#include "sim/cli/exit_status.h"
#include "sim/cli/load_workload.h"
#include "sim/cli/progress_line.h"
#include "sim/cli/stdout_guard.h"
#include "sim/report/run_report.h"
#include "sim/run/frame_files.h"
#include "sim/run/simulate.h"
#include "sim/stats/json.h"
#include "sim/stats/table.h"
#include "sim/trace/trace_file.h"
#include "sim/trace/trace_json.h"
#include "sim/trace/trace_recorder.h"

namespace rastersim {
namespace {

// Only the results may reach standard output.
RunResult simulate_quietly(const Workload& workload, const Settings& settings,
                           SimulateOptions options) {
  const StdoutGuard guard;
  ProgressLine progress("simulating");
  options.progress = [&progress](double share) { progress.show(share); };
  return simulate(workload, settings, options);
}

// The numbered files of several frames are left out.
std::string files_text(const OutputFolder& folder) {
  std::string names;
  for (const std::string& name : folder.names()) {
    if (name.find('_') == name.npos) names += (names.empty() ? "" : ", ") + name;
  }
  return fmt::format("{:<18}{}: {}\n", "results", folder.path().string(), names);
}

void finish_trace(const std::string& file, const Trace& trace) {
  save_trace(file, trace);
  const bool whole = !trace.cut && !trace.handoffs.empty();
  spdlog::log(whole ? spdlog::level::info : spdlog::level::warn, "{}: {}", file, describe(trace));
}

}  // namespace

int RunCommand::execute() const {
  const Settings resolved = resolve_settings(settings);
  std::optional<OutputFolder> folder;
  if (!out.empty()) folder.emplace(out);
  const Workload loaded = load_workload(workload);
  const RtlLoop loop(rtl, resolved);
  SimulateOptions options{.check = !no_check, .overrides = loop.overrides(), .rtl = loop.names()};

  std::optional<FrameFiles> frame_files;
  RunReport report(resolved);
  if (folder) {
    folder->expect("report.html");
    options.observers.push_back(&report);
    options.observers.push_back(
        &frame_files.emplace(*folder, resolved.format, loaded.frame_count(), dump));
  }
  std::optional<TraceRecorder> recorder;
  if (!trace.file.empty()) {
    options.observers.push_back(&recorder.emplace(trace, resolved.machine, loaded.frame_count()));
    check_trace_path(trace.file);
  }

  const RunResult result = simulate_quietly(loaded, resolved, options);
  if (const auto& failure = result.failure) {
    const bool several = loaded.frame_count() > 1;
    spdlog::error("{}{}", several ? fmt::format("frame {}: ", failure->frame) : "",
                  failure->message);
  }
  if (folder) {
    folder->write("report.html",
                  [&](std::ostream& file) { report.write(file, result, frame_files->picture()); });
    folder->write("stats.json", [&](std::ostream& file) { write_json(file, result); });
    folder->commit();
  }
  if (recorder) finish_trace(trace.file, recorder->trace());
  if (json) {
    write_json(std::cout, result);
  } else {
    std::cout << summary_table(result) << (folder ? files_text(*folder) : "");
  }
  return result.failure ? kExitFailed : kExitSuccess;
}

}  // namespace rastersim
