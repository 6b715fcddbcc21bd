#pragma once

#include <deque>
#include <map>
#include <memory>

#include "sim/sweep/design_space.h"
#include "sim/sweep/fingerprint.h"
#include "sim/sweep/golden_group.h"
#include "sim/sweep/process_pool.h"
#include "sim/sweep/sweep_folder.h"
#include "sim/sweep/sweep_options.h"

namespace rastersim {

// Runs points, each in a process of its own, and stores them. Those that share a golden result wait
// for one process that renders it.
class PointRunner {
 public:
  // All of the arguments must outlive it.
  PointRunner(const DesignSpace& space, bool check, const SweepOptions& options,
              const SweepFolder& folder);

  void add(int point, std::string key, const KnownWorkload& known, const Settings& settings);

  // Stops early if the folder can take no more.
  void run();

  // Of the points that were added and are not in the folder.
  const std::map<int, Outcome>& unstored() const { return unstored_; }
  const std::string& storage_error() const { return storage_error_; }
  int golden_renders() const { return golden_renders_; }

 private:
  struct Group : GoldenGroup {
    int unfinished = 0;
  };

  static constexpr int kGolden = -1;
  struct Task {
    Group* group;
    int point;           // Or kGolden.
    bool alone = false;  // A second try, after it was crowded out.
  };

  bool start_next();
  bool start_golden(Task task);
  bool start_point(Task task);
  std::string simulate_point(Task task, const Settings& settings,
                             std::atomic<double>& share_done) const;
  bool retry(Task task, const ProcessPool::Exit& exit);
  void release_points(Group& group);
  void store(Task task, const std::string& json, PendingFile& file);
  void finish(Group& group);

  const DesignSpace& space_;
  bool check_;
  const SweepOptions& options_;
  const SweepFolder& folder_;
  ProcessPool pool_;

  std::map<int, std::string> keys_;
  std::map<std::string, Group> groups_;
  std::deque<Group*> unbegun_;
  std::deque<Task> ready_;
  int finished_ = 0;
  int golden_renders_ = 0;
  std::map<int, Outcome> unstored_;
  std::string storage_error_;
};

}  // namespace rastersim
