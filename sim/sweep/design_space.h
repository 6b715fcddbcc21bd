#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/sweep/study.h"

namespace rastersim {

inline constexpr int kMaxPoints = 50'000;

struct Axis {
  std::string key;
  std::vector<std::string> values;  // As the setting prints them.
  std::optional<int> baseline = {};
};

// Every combination of a study's workloads and varied values. Points are numbered from 0, a
// workload at a time, with the last key changing fastest.
class DesignSpace {
 public:
  // Reads no workload. Throws InputError for an unknown key, a repeated key or value, a baseline
  // that is no point, or more than kMaxPoints. A value that its key refuses makes impossible
  // points.
  explicit DesignSpace(const Study& study);

  const std::vector<std::string>& workloads() const { return workloads_; }
  const std::vector<Axis>& axes() const { return axes_; }
  int combinations() const { return combinations_; }
  int size() const { return combinations_ * static_cast<int>(workloads_.size()); }

  int workload_of(int point) const { return point / combinations_; }
  std::vector<std::string> values(int point) const;
  std::string label(int point) const;  // For messages.

  // Throws InputError with the reason if the point is impossible.
  Settings settings(int point) const;

  bool has_baseline() const;
  int baseline_of(int point) const;  // Of the same workload, and the same in the other keys.

 private:
  void count_points(const Study& study);
  void add_axis(const VariedKey& varied);
  void add_baseline(const Assignment& baseline);
  std::vector<int> indices(int point) const;

  std::vector<std::string> workloads_;
  std::vector<Axis> axes_;
  int combinations_ = 1;
  std::vector<Settings> bases_;  // One, or one for each value of a varied arch.
};

}  // namespace rastersim
