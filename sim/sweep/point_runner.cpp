#include "sim/sweep/point_runner.h"

#include <limits>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/stats/catalog.h"
#include "sim/sweep/point_memory.h"

namespace rastersim {
namespace {

constexpr Bytes kWholeMemory = std::numeric_limits<Bytes>::max();
constexpr Bytes kLargestSharedFrame = 256 << 20;
constexpr std::size_t kLongestReason = 2000;

std::string reason_from(std::string_view message) {
  return one_line(message.substr(0, kLongestReason));
}

// A failed run's numbers are those of a machine that draws the wrong picture, so they are left out.
Outcome outcome_of(const RunResult& result) {
  if (!result.failure) return {PointStatus::kOk, {}, run_statistics(result)};
  const Failure& failure = *result.failure;
  const std::string frame =
      failure.frame > 0 ? "frame " + std::to_string(failure.frame) + ": " : "";
  return {PointStatus::kFailed, reason_from(frame + failure.message), {{"check", "fail", {}}}};
}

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
  group->second.waiting.push_back(point);
  ++group->second.unfinished;
  keys_[point] = std::move(key);
  unstored_[point] = {PointStatus::kUnfinished, "not run, because it could not be stored"};
}

void PointRunner::run() {
  while (true) {
    while (storage_error_.empty() && start_next()) continue;
    if (pool_.idle()) return;
    pool_.wait();
    if (options_.progress) options_.progress((finished_ + pool_.shares_done()) / keys_.size());
  }
}

// A new group begins only when no task is ready, so few golden results are held at a time.
bool PointRunner::start_next() {
  if (ready_.empty()) {
    if (unbegun_.empty() || !pool_.has_room(0)) return false;
    Group& group = *unbegun_.front();
    unbegun_.pop_front();
    if (check_) {
      ready_.push_back({&group, kGolden});
    } else {
      release_points(group);
    }
  }
  const Task task = ready_.front();
  if (!(task.point == kGolden ? start_golden(task) : start_point(task))) return false;
  ready_.pop_front();
  return true;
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
  return pool_.start(memory, work, [this, task, &group](const ProcessPool::Exit& exit) {
    if (retry(task, exit)) return;
    if (exit.output.starts_with('+')) {
      ++golden_renders_;
      group.take_golden(std::string_view(exit.output).substr(1));
      return release_points(group);
    }
    for (const int point : std::exchange(group.waiting, {})) {
      unstored_[point] = exit.failure.empty()
                             ? Outcome{PointStatus::kImpossible, exit.output.substr(1)}
                             : Outcome{PointStatus::kUnfinished, "golden model: " + exit.failure};
      finish(group);
    }
  });
}

void PointRunner::release_points(Group& group) {
  // Making a frame here holds up every core, which pays only if each would have made it.
  if (std::ssize(group.waiting) >= std::max(options_.jobs, 2) &&
      group.workload->frame_count() == 1 && frame_memory(group.load) <= kLargestSharedFrame) {
    try {
      group.frames.push_back(group.workload->frame(group.settings));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): each point will report it.
    }
  }
  for (const int point : std::exchange(group.waiting, {})) ready_.push_back({&group, point});
}

bool PointRunner::start_point(Task task) {
  if (!pool_.has_room(0)) return false;
  const Settings settings = space_.settings(task.point);
  const Group& group = *task.group;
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
      memory, [&](std::atomic<double>& share) { return simulate_point(task, settings, share); },
      [this, task, file](const ProcessPool::Exit& exit) {
        if (retry(task, exit)) return;
        if (exit.failure.empty()) {
          store(task, exit.output, *file);
        } else {
          unstored_[task.point] = {PointStatus::kUnfinished, reason_from(exit.failure)};
        }
        finish(*task.group);
      });
}

std::string PointRunner::simulate_point(Task task, const Settings& settings,
                                        std::atomic<double>& share_done) const {
  const Group& group = *task.group;
  const SimulateOptions options{.check = check_,
                                .golden = group.golden,
                                .frames = group.frames,
                                .progress = [&share_done](double share) { share_done = share; }};
  Outcome outcome;
  try {
    outcome = outcome_of(options_.simulator.run(*group.workload, settings, options));
  } catch (const InputError& error) {
    outcome = {PointStatus::kImpossible, reason_from(error.what())};
  }
  return point_json(outcome, space_.workloads()[space_.workload_of(task.point)], settings);
}

// The estimate of its memory was too low, or another program took some.
bool PointRunner::retry(Task task, const ProcessPool::Exit& exit) {
  if (!exit.crowded_out || task.alone) return false;
  ready_.push_front({task.group, task.point, true});
  return true;
}

void PointRunner::store(Task task, const std::string& json, PendingFile& file) {
  Outcome& outcome = unstored_[task.point] = parse_point(json).value_or(
      Outcome{PointStatus::kUnfinished, "a statistic is not a finite number"});
  if (!outcome.lasting()) return;
  try {
    file.commit(json);
  } catch (const InputError& error) {
    // Another sweep that finished the point first may have tidied ours away.
    if (!folder_.load(keys_.at(task.point))) {
      storage_error_ = error.what();
      return;
    }
  }
  unstored_.erase(task.point);
}

void PointRunner::finish(Group& group) {
  ++finished_;
  if (--group.unfinished > 0) return;
  group.frames.clear();
  group.golden.clear();
}

}  // namespace rastersim
