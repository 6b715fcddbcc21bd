#include "sim/cli/sweep_command.h"

#include <spdlog/spdlog.h>

#include <iostream>
#include <set>
#include <sstream>

#include "model/core/errors.h"
#include "sim/cli/exit_status.h"
#include "sim/cli/progress_line.h"
#include "sim/cli/rtl_simulator.h"
#include "sim/settings/input_file.h"
#include "sim/sweep/csv.h"
#include "sim/sweep/report_contents.h"
#include "sim/sweep/speedups.h"
#include "sim/sweep/sweep_folder.h"
#include "sim/sweep/table.h"

namespace rastersim {
namespace {

constexpr std::size_t kMostReasons = 10;

Study study_of(const SweepCommand& command) {
  Study typed{.arch = command.settings.arch,
              .size = command.settings.size,
              .rtl = command.rtl,
              .check = !command.no_check};
  std::optional<Study> file;
  for (const std::string& name : command.workloads) {
    std::optional<Study> study = read_study(name);
    if (study && file) throw InputError(name + ": is a second study file; a sweep takes one");
    if (study) {
      file = std::move(study);
    } else {
      typed.workloads.push_back(name);
    }
  }
  std::ranges::transform(command.settings.sets, std::back_inserter(typed.sets), parse_assignment);
  std::ranges::transform(command.vary, std::back_inserter(typed.varied), parse_varied_key);
  std::ranges::transform(command.baseline, std::back_inserter(typed.baseline), parse_assignment);
  if (!file) return typed;
  file->amend(typed);
  return *file;
}

Shard parse_shard(const std::string& text) {
  Shard shard;
  char slash = 0;
  std::istringstream words(text);
  if (!(words >> shard.index >> slash >> shard.count) || slash != '/' || !words.eof() ||
      shard.index < 0 || shard.index >= shard.count) {
    throw InputError("--shard takes I/N with I from 0 to N - 1, such as 0/4, not " + quote(text));
  }
  return shard;
}

SweepResults run_with_progress(const SweepCommand& command, const Study& study,
                               const DesignSpace& space) {
  SweepOptions options{.folder = command.out};
  if (command.jobs > 0) options.jobs = command.jobs;
  if (command.gigabytes > 0) options.memory = static_cast<Bytes>(command.gigabytes * (1 << 30));
  if (!command.shard.empty()) options.shard = parse_shard(command.shard);
  options.simulator = rtl_simulator(study.rtl, command.dut);
  options.warn = [](const std::string& note) { spdlog::warn("{}", note); };
  ProgressLine progress("sweeping");
  options.progress = [&progress](double share) { progress.show(share); };
  return run_sweep(space, study.check, options);
}

// The first point for each of the first few reasons, and the worst first.
void log_reasons(const DesignSpace& space, const SweepResults& results) {
  std::set<std::string_view> told;
  for (const auto status :
       {PointStatus::kFailed, PointStatus::kUnfinished, PointStatus::kImpossible}) {
    for (const auto& [point, outcome] : results.rows) {
      if (outcome.status != status || !told.insert(outcome.reason).second) continue;
      spdlog::log(status == PointStatus::kImpossible ? spdlog::level::warn : spdlog::level::err,
                  "{}: {}: {}", space.label(point), status_name(status), outcome.reason);
      if (told.size() == kMostReasons) return;
    }
  }
}

std::string tally(const SweepResults& results) {
  std::string text =
      fmt::format("{} point{}: {} ok", results.rows.size(), results.rows.size() == 1 ? "" : "s",
                  results.count(PointStatus::kOk));
  for (const auto status :
       {PointStatus::kFailed, PointStatus::kImpossible, PointStatus::kUnfinished}) {
    if (const int count = results.count(status)) {
      text += fmt::format(", {} {}", count, status_name(status));
    }
  }
  return text + fmt::format("; {} reused\n", results.reused);
}

// A shard may hold only impossible points, though its sweep has others.
int exit_status(const SweepResults& results, bool whole) {
  if (results.count(PointStatus::kFailed) > 0 || results.count(PointStatus::kUnfinished) > 0) {
    return kExitFailed;
  }
  return whole && results.count(PointStatus::kOk) == 0 ? kExitBadInput : kExitSuccess;
}

void write_results(const SweepCommand& command, const Study& study, const DesignSpace& space,
                   std::vector<SweepRow> rows) {
  const SweepFolder folder(command.out);
  folder.write(kResultsFile, results_csv(space, rows));
  SweepReport report = sweep_report(study, space, std::move(rows));
  if (command.dut.stage()) report.notes.push_back("In the loop: " + command.dut.unit.top);
  std::ostringstream page;
  write_sweep_report(page, report);
  folder.write(kSweepReportFile, page.view());
}

}  // namespace

int SweepCommand::execute() const {
  const Study study = study_of(*this);
  const DesignSpace space(study);
  SweepResults results = run_with_progress(*this, study, space);
  const bool whole = shard.empty();
  if (whole) add_speedups(space, results.rows);
  const std::string summary = (whole ? sweep_table(space, results.rows) : "") + tally(results);
  if (!results.storage_error.empty()) {
    std::cout << summary << std::flush;
    throw InputError(results.storage_error + "; the same command goes on from the stored points");
  }
  log_reasons(space, results);
  const int status = exit_status(results, whole);

  // The files come first, since standard output may be a pipe that has closed.
  if (whole) write_results(*this, study, space, std::move(results.rows));
  std::cout << summary;
  if (whole) std::cout << fmt::format("{}: {}, {}\n", out, kResultsFile, kSweepReportFile);
  return status;
}

}  // namespace rastersim
