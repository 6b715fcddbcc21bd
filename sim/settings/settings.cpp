#include "sim/settings/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "model/core/errors.h"
#include "model/pipeline/traversal/registry.h"
#include "sim/settings/input_file.h"
#include "sim/settings/presets.h"
#include "sim/settings/toml_file.h"

namespace rastersim {
namespace {

std::vector<Assignment> read_arch(const std::string& arch) {
  const auto preset = std::ranges::find(presets(), arch, &Preset::name);
  if (preset != presets().end()) return assignments_in(parse_toml(preset->toml, arch));

  const std::filesystem::path path(arch);
  std::error_code unreadable;
  if (!path.has_extension() && !path.has_parent_path() && !exists(path, unreadable)) {
    std::string names;
    for (const Preset& known : presets()) names += fmt::format("{}, ", known.name);
    throw InputError(fmt::format("--arch takes {}or a TOML file, not {}", names, quote(arch)));
  }
  return assignments_in(read_toml(path));
}

}  // namespace

std::vector<Assignment> parse_size(const std::string& size) {
  const std::size_t cross = size.find_first_of("xX");
  if (cross == std::string::npos) {
    throw InputError("--size must be WIDTHxHEIGHT, such as 1920x1080, not " + quote(size));
  }
  return {{"frame.width", std::string(trim(size.substr(0, cross))), "--size"},
          {"frame.height", std::string(trim(size.substr(cross + 1))), "--size"}};
}

Assignment parse_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("a setting must be KEY=VALUE, not " + quote(text));
  }
  std::string_view value = trim(text.substr(equals + 1));
  // As copied from a settings file.
  if (value.size() >= 2 && value.front() == '"' && value.back() == '"') {
    value = value.substr(1, value.size() - 2);
  }
  return {std::string(trim(text.substr(0, equals))), std::string(value)};
}

void assign(const SettingTable& table, const Assignment& assignment) {
  try {
    table.set(assignment.key, assignment.value);
  } catch (const InputError& error) {
    const std::string origin = assignment.origin.empty() ? "" : assignment.origin + ": ";
    throw InputError(origin + one_line(error.what()));
  }
}

void Settings::declare(SettingTable& table) {
  format.declare(table);
  declare_machine(table, machine);
  workload.declare(table);
}

void Settings::apply(std::span<const Assignment> assignments) {
  SettingTable table;
  declare(table);
  for (const Assignment& assignment : assignments) {
    assign(table, assignment);
    if (!is_workload_key(assignment.key)) continue;
    // auto and an empty camera point hand the choice back to the workload.
    const SettingValue value = table.find(assignment.key).value();
    const bool open =
        value == SettingValue("auto") ||
        (assignment.key.starts_with("camera.") && value == SettingValue(std::vector<double>()));
    if (open) {
      overrides.erase(assignment.key);
    } else {
      overrides.insert(assignment.key);
    }
  }
}

void Settings::set(std::string key, std::string value) {
  apply(std::array{Assignment{std::move(key), std::move(value)}});
}

void Settings::validate() const {
  format.validate();
  machine.validate(format);
  workload.validate();
}

std::vector<std::pair<std::string, SettingValue>> Settings::values() const {
  Settings copy = *this;
  SettingTable table;
  copy.declare(table);
  std::vector<std::pair<std::string, SettingValue>> all;
  for (const Setting& setting : table.settings()) all.emplace_back(setting.key, setting.value());
  return all;
}

bool is_workload_key(std::string_view key) {
  static const std::set<std::string, std::less<>> keys = [] {
    WorkloadSettings workload;
    SettingTable table;
    workload.declare(table);
    std::set<std::string, std::less<>> declared;
    for (const Setting& setting : table.settings()) declared.insert(setting.key);
    return declared;
  }();
  return keys.contains(key);
}

Settings gather_settings(const SettingsRequest& request) {
  Settings settings;
  if (!request.arch.empty()) settings.apply(read_arch(request.arch));
  if (!request.size.empty()) settings.apply(parse_size(request.size));
  std::vector<Assignment> assignments;
  std::ranges::transform(request.sets, std::back_inserter(assignments), parse_assignment);
  settings.apply(assignments);
  return settings;
}

Settings resolve_settings(const SettingsRequest& request) {
  Settings settings = gather_settings(request);
  settings.validate();
  return settings;
}

}  // namespace rastersim
