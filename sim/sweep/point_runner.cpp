#include "sim/sweep/point_runner.h"

#include <fmt/core.h>

#include <limits>

#include "model/core/errors.h"
#include "sim/sweep/fingerprint.h"
#include "sim/sweep/point_memory.h"

namespace rastersim {
namespace {

constexpr Bytes kWholeMemory = std::numeric_limits<Bytes>::max();
constexpr Bytes kLargestSharedFrame = 256 << 20;
constexpr int kMostHeld = 256;  // Each keeps a file open.
constexpr std::size_t kChecksumDigits = 16;

}  // namespace

PointRunner::PointRunner(const DesignSpace& space, bool check, const SweepOptions& options,
                         const SweepFolder& folder)
    : space_(space),
      check_(check),
      options_(options),
      folder_(folder),
      pool_(options.jobs, options.memory) {}

void PointRunner::add(int point, std::string key, const KnownWorkload& known,
                      const Settings& settings) {
  const Settings shared = without_machine(settings);
  const std::string name = Fingerprint().add(known.fingerprint).add(shared).hex();
  auto group = groups_.find(name);
  if (group == groups_.end()) {
    const GoldenGroup added{&known.workload, shared, known.workload.load(shared)};
    group = groups_.emplace(name, Group{added}).first;
    unbegun_.push_back(&group->second);
  }
  group->second.points.push_back(point);
  ++group->second.unfinished;
  keys_[point] = std::move(key);
  unstored_[point] = {PointStatus::kUnfinished, "not run, because it could not be stored"};
}

void PointRunner::run() {
  while (true) {
    while (storage_error_.empty() && start_next()) continue;
    if (pool_.idle()) return;
    pool_.wait();
    if (options_.progress) {
      options_.progress((finished_ + held_ + pool_.shares_done()) / keys_.size());
    }
  }
}

// A new group begins only when no task is ready, so few golden results are held at a time.
bool PointRunner::start_next() {
  if (ready_.empty()) {
    if (unbegun_.empty() || !pool_.has_room(0)) return false;
    begin_group(*unbegun_.front());
    unbegun_.pop_front();
  }
  const Task task = ready_.front();
  if (!(task.point == kGolden ? start_golden(task) : start_point(task))) return false;
  ready_.pop_front();
  return true;
}

void PointRunner::begin_group(Group& group) {
  // Making a frame here holds up every core, which pays only if each would have made it.
  if (group.unfinished >= std::max(options_.jobs, 2) && group.workload->frame_count() == 1 &&
      frame_memory(group.load) <= kLargestSharedFrame) {
    try {
      group.frames.push_back(group.workload->frame(group.settings));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): each point will report it.
    }
  }
  if (check_) ready_.push_back({&group, kGolden});
  for (const int point : group.points) ready_.push_back({&group, point});
}

bool PointRunner::start_golden(Task task) {
  Group& group = *task.group;
  const Bytes memory =
      task.alone ? kWholeMemory
                 : golden_memory(group.load, group.workload->frame_count(), group.settings.format);
  if (!pool_.has_room(memory)) return false;

  // The first byte says whether the rest is the result, or why the settings make no frame.
  const auto work = [&group](std::atomic<double>& /*share_done*/) {
    try {
      return '+' + group.render_golden();
    } catch (const InputError& error) {
      return '-' + reason_from(error.what());
    }
  };
  return pool_.start(memory, work, [this, task](const ProcessPool::Exit& exit) {
    if (!retry(task, exit)) end_golden(*task.group, exit);
  });
}

void PointRunner::end_golden(Group& group, const ProcessPool::Exit& exit) {
  if (!exit.failure.empty()) {
    group.no_golden = {PointStatus::kUnfinished, "golden model: " + exit.failure};
  } else if (exit.output.starts_with('-')) {
    group.no_golden = {PointStatus::kImpossible, exit.output.substr(1)};
  } else {
    ++golden_renders_;
    if (group.unfinished > 0) group.take_golden(std::string_view(exit.output).substr(1));
  }
  held_ -= static_cast<int>(group.held.size());
  for (Report& report : std::exchange(group.held, {})) judge(std::move(report));
}

bool PointRunner::start_point(Task task) {
  const Group& group = *task.group;
  if (group.no_golden) {
    finish(task, group.no_golden);
    return true;
  }
  const bool ahead = check_ && group.golden.empty();
  if (!pool_.has_room(0) || (ahead && held_ >= kMostHeld && !pool_.idle())) return false;
  const Settings settings = space_.settings(task.point);
  const Bytes memory =
      task.alone ? kWholeMemory
                 : point_memory(group.load, group.workload->frame_count(), settings, check_) +
                       options_.simulator.extra_memory;
  if (!pool_.has_room(memory)) return false;

  std::shared_ptr<PendingFile> file;
  try {
    file = folder_.reserve(keys_.at(task.point));
  } catch (const InputError& error) {
    if (pool_.idle()) storage_error_ = error.what();  // Or else a running point may free space.
    return false;
  }
  return pool_.start(
      memory,
      [&](std::atomic<double>& share) { return simulate_point(task, settings, ahead, share); },
      [this, task, ahead, file](const ProcessPool::Exit& exit) {
        if (retry(task, exit)) return;
        if (!exit.failure.empty()) {
          return finish(task, Outcome{PointStatus::kUnfinished, reason_from(exit.failure)});
        }
        Report report{task, std::stoull(exit.output.substr(0, kChecksumDigits), nullptr, 16),
                      exit.output.substr(kChecksumDigits), file};
        ahead ? judge(std::move(report)) : store(report);
      });
}

// The checksum, which only a point that runs ahead has, and then the point's file.
std::string PointRunner::simulate_point(Task task, const Settings& settings, bool ahead,
                                        std::atomic<double>& share_done) const {
  const Group& group = *task.group;
  SimulateOptions options{.check = check_ && !ahead,
                          .golden = group.golden,
                          .frames = group.frames,
                          .progress = [&share_done](double share) { share_done = share; }};
  std::uint64_t checksum = 0;
  if (ahead) {
    options.on_digest = [&](const FrameDigest& digest) { checksum = digest.checksum(checksum); };
  }
  Outcome outcome;
  try {
    outcome = outcome_of(options_.simulator.run(*group.workload, settings, options));
  } catch (const InputError& error) {
    outcome = {PointStatus::kImpossible, reason_from(error.what())};
  }
  if (task.differed && outcome.status == PointStatus::kOk) {
    outcome = failed_outcome("differed from the golden model, but not when it was run again");
  }
  return fmt::format("{:0{}x}{}", checksum, kChecksumDigits, json_of(task.point, outcome));
}

// The estimate of its memory was too low, or another program took some.
bool PointRunner::retry(Task task, const ProcessPool::Exit& exit) {
  if (!exit.crowded_out || task.alone) return false;
  task.alone = true;
  ready_.push_front(task);
  return true;
}

// For a point that ran ahead. Only this turns its `check` from "skipped" to "pass".
void PointRunner::judge(Report report) {
  Group& group = *report.task.group;
  std::optional<Outcome> outcome = parse_point(report.json);
  if (!outcome || !outcome->lasting()) return store(report);
  if (group.no_golden) return finish(report.task, group.no_golden);
  if (group.golden.empty()) {
    ++held_;
    return group.held.push_back(std::move(report));
  }
  if (outcome->status != PointStatus::kOk || report.checksum != group.checksum) {
    return ready_.push_front({.group = &group, .point = report.task.point, .differed = true});
  }
  std::ranges::find(outcome->statistics, "check", &Statistic::path)->value = "pass";
  report.json = json_of(report.task.point, *outcome);
  store(report);
}

void PointRunner::store(const Report& report) {
  const Outcome outcome =
      parse_point(report.json)
          .value_or(Outcome{PointStatus::kUnfinished, "a statistic is not a finite number"});
  if (!outcome.lasting()) return finish(report.task, outcome);
  try {
    report.file->commit(report.json);
  } catch (const InputError& error) {
    // Another sweep that finished the point first may have tidied ours away.
    if (!folder_.load(keys_.at(report.task.point))) {
      storage_error_ = error.what();
      return finish(report.task, outcome);
    }
  }
  finish(report.task, std::nullopt);
}

// `unstored` is the point's outcome, unless that is in the folder.
void PointRunner::finish(Task task, std::optional<Outcome> unstored) {
  if (unstored) {
    unstored_[task.point] = std::move(*unstored);
  } else {
    unstored_.erase(task.point);
  }
  ++finished_;
  if (--task.group->unfinished > 0) return;
  task.group->frames.clear();
  task.group->golden.clear();
}

std::string PointRunner::json_of(int point, const Outcome& outcome) const {
  return point_json(outcome, space_.workloads()[space_.workload_of(point)], space_.settings(point));
}

}  // namespace rastersim
