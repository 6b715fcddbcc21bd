#include "sim/sweep/design_space.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/printing.h"

namespace rastersim {
namespace {

[[noreturn]] void refuse(const std::string& origin, const std::string& message) {
  throw InputError(origin.empty() ? message : origin + ": " + message);
}

// So that 8, 8.0 and +8 are one value. One that the key refuses stays as it was typed.
std::vector<std::string> printed_values(const VariedKey& varied) {
  if (varied.key == kArchKey || varied.key == kSizeKey) return varied.values;
  Settings scratch;
  SettingTable table;
  scratch.declare(table);
  std::vector<std::string> values = varied.values;
  try {
    const Setting& setting = table.find(varied.key);
    for (std::string& value : values) {
      if (setting.parse(value)) value = value_text(setting.value());
    }
  } catch (const InputError& error) {
    refuse(varied.origin, error.what());
  }
  return values;
}

std::optional<std::string> first_repeat(const std::vector<std::string>& names) {
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) return name;
  }
  return std::nullopt;
}

// The keys of `key` that no other axis may vary too.
std::vector<std::string> keys_behind(const std::string& key) {
  if (key == kSizeKey) return {"frame.width", "frame.height"};
  return {key};
}

}  // namespace

DesignSpace::DesignSpace(const Study& study) : workloads_(study.workloads) {
  count_points(study);
  if (const auto name = first_repeat(workloads_)) {
    throw InputError(fmt::format("the workload {} is given twice", quote(*name)));
  }
  for (const VariedKey& varied : study.varied) add_axis(varied);
  for (const Assignment& baseline : study.baseline) add_baseline(baseline);

  std::vector<std::string> archs{study.arch};
  if (const auto axis = std::ranges::find(axes_, kArchKey, &Axis::key); axis != axes_.end()) {
    archs = axis->values;
    for (std::string& arch : archs) arch = arch_in(study.folder, arch);
  }
  for (const std::string& arch : archs) {
    bases_.push_back(gather_settings({.arch = arch, .size = study.size}));
    bases_.back().apply(study.sets);
  }
}

void DesignSpace::count_points(const Study& study) {
  if (workloads_.empty()) throw InputError("a sweep needs a workload, such as builtin");
  auto points = static_cast<double>(workloads_.size());
  for (const VariedKey& varied : study.varied) points *= static_cast<double>(varied.values.size());
  if (points > kMaxPoints) {
    throw InputError(
        fmt::format("the sweep has {:.9g} points, more than the limit of {}", points, kMaxPoints));
  }
  combinations_ = static_cast<int>(points) / static_cast<int>(workloads_.size());
}

void DesignSpace::add_axis(const VariedKey& varied) {
  axes_.push_back({varied.key, printed_values(varied)});
  if (const auto value = first_repeat(axes_.back().values)) {
    refuse(varied.origin, fmt::format("{} has the value {} twice", varied.key, quote(*value)));
  }
  std::vector<std::string> keys;
  for (const Axis& axis : axes_) std::ranges::move(keys_behind(axis.key), std::back_inserter(keys));
  if (const auto key = first_repeat(keys)) refuse(varied.origin, *key + " is varied twice");
}

void DesignSpace::add_baseline(const Assignment& baseline) {
  const auto axis = std::ranges::find(axes_, baseline.key, &Axis::key);
  if (axis == axes_.end()) {
    refuse(baseline.origin,
           fmt::format("the baseline's key {} is not varied", quote(baseline.key)));
  }
  if (axis->baseline) refuse(baseline.origin, axis->key + " has two baselines");
  const auto value =
      std::ranges::find(axis->values, printed_values({baseline.key, {baseline.value}}).front());
  if (value == axis->values.end()) {
    refuse(baseline.origin, fmt::format("the baseline of {} must be one of {}, not {}", axis->key,
                                        fmt::join(axis->values, ", "), quote(baseline.value)));
  }
  axis->baseline = static_cast<int>(value - axis->values.begin());
}

std::vector<int> DesignSpace::indices(int point) const {
  std::vector<int> indices(axes_.size());
  for (std::size_t i = axes_.size(); i-- > 0;) {
    const int count = static_cast<int>(axes_[i].values.size());
    indices[i] = point % count;
    point /= count;
  }
  return indices;
}

std::vector<std::string> DesignSpace::values(int point) const {
  std::vector<std::string> values;
  for (const int index : indices(point)) values.push_back(axes_[values.size()].values[index]);
  return values;
}

std::string DesignSpace::label(int point) const {
  std::string label = workloads_[workload_of(point)];
  const std::vector<std::string> chosen = values(point);
  for (std::size_t i = 0; i < axes_.size(); ++i) label += ' ' + axes_[i].key + '=' + chosen[i];
  return one_line(label);
}

Settings DesignSpace::settings(int point) const {
  const std::vector<int> chosen = indices(point);
  int base = 0;
  std::vector<Assignment> assignments;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const std::string& value = axes_[i].values[chosen[i]];
    if (axes_[i].key == kArchKey) {
      base = chosen[i];
    } else if (axes_[i].key == kSizeKey) {
      std::ranges::move(parse_size(value), std::back_inserter(assignments));
    } else {
      assignments.push_back({axes_[i].key, value});
    }
  }
  Settings settings = bases_[base];
  settings.apply(assignments);
  settings.validate();
  return settings;
}

bool DesignSpace::has_baseline() const {
  return std::ranges::any_of(axes_, [](const Axis& axis) { return axis.baseline.has_value(); });
}

int DesignSpace::baseline_of(int point) const {
  const std::vector<int> chosen = indices(point);
  int baseline = workload_of(point);
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const int count = static_cast<int>(axes_[i].values.size());
    baseline = baseline * count + axes_[i].baseline.value_or(chosen[i]);
  }
  return baseline;
}

}  // namespace rastersim
