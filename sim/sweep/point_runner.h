#pragma once

#include <deque>
#include <map>
#include <memory>

#include "sim/sweep/design_space.h"
#include "sim/sweep/golden_group.h"
#include "sim/sweep/known_workload.h"
#include "sim/sweep/process_pool.h"
#include "sim/sweep/sweep_folder.h"
#include "sim/sweep/sweep_options.h"

namespace rastersim {

// Runs points, each in a process of its own, and stores them. One more process renders the golden
// result that they share. A point that starts before that is ready runs *ahead*: unchecked, but
// with a checksum of its digests. It is held until the golden result comes, and is stored only if
// the checksums are equal. Otherwise it runs again, with the check, to say what is wrong.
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
  struct Group;

  static constexpr int kGolden = -1;
  struct Task {
    Group* group;
    int point;              // Or kGolden.
    bool alone = false;     // A second try, after it was crowded out.
    bool differed = false;  // A second try, after it ran ahead and its checksum was wrong.
  };

  // What a point's process sent back.
  struct Report {
    Task task;
    std::uint64_t checksum;
    std::string json;
    std::shared_ptr<PendingFile> file;
  };

  struct Group : GoldenGroup {
    std::vector<int> points = {};
    int unfinished = 0;
    std::vector<Report> held = {};
    std::optional<Outcome> no_golden = {};  // Why there will be no golden result.
  };

  bool start_next();
  void begin_group(Group& group);
  bool start_golden(Task task);
  void end_golden(Group& group, const ProcessPool::Exit& exit);
  bool start_point(Task task);
  std::string simulate_point(Task task, const Settings& settings, bool ahead,
                             std::atomic<double>& share_done) const;
  bool retry(Task task, const ProcessPool::Exit& exit);
  void judge(Report report);
  void store(const Report& report);
  void finish(Task task, std::optional<Outcome> unstored);
  std::string json_of(int point, const Outcome& outcome) const;

  const DesignSpace& space_;
  bool check_;
  const SweepOptions& options_;
  const SweepFolder& folder_;
  ProcessPool pool_;

  std::map<int, std::string> keys_;
  std::map<std::string, Group> groups_;
  std::deque<Group*> unbegun_;
  std::deque<Task> ready_;
  int held_ = 0;
  int finished_ = 0;
  int golden_renders_ = 0;
  std::map<int, Outcome> unstored_;
  std::string storage_error_;
};

}  // namespace rastersim
