#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/core/draw_state.h"
#include "model/core/frame_format.h"
#include "model/core/machine.h"
#include "model/core/setting_table.h"
#include "sim/settings/workload_settings.h"

namespace rastersim {

// Of the files that hold settings: those for --arch, scenes and studies.
inline constexpr int kSettingsVersion = 1;

struct Assignment {
  std::string key;
  std::string value;
  std::string origin = {};  // "FILE:LINE", which starts an error's message; may be empty.
};

// Splits KEY=VALUE. Throws InputError.
Assignment parse_assignment(std::string_view text);

// WxH, as frame.width and frame.height. Throws InputError.
std::vector<Assignment> parse_size(const std::string& size);

// Throws InputError with the origin, the key and the cause.
void assign(const SettingTable& table, const Assignment& assignment);

// Everything that a run depends on beside its workload.
struct Settings {
  FrameFormat format;
  Machine machine;
  WorkloadSettings workload;

  // The workload keys that were assigned. They win over what a workload's file says.
  std::set<std::string, std::less<>> overrides;

  // Both throw InputError. Call validate() after the last change.
  void apply(std::span<const Assignment> assignments);
  void set(std::string key, std::string value);

  // Throws InputError with the keys that conflict.
  void validate() const;

  // Binds every key, in the order in which they are printed.
  void declare(SettingTable& table);

  // Every key with its value.
  std::vector<std::pair<std::string, SettingValue>> values() const;
};

// Whether the key is one of WorkloadSettings'.
bool is_workload_key(std::string_view key);

// The command line's --arch, --size and --set, in the order in which they apply.
struct SettingsRequest {
  std::string arch = {};  // A preset's name or a TOML file; empty is the default machine.
  std::string size = {};  // WxH, or empty.
  std::vector<std::string> sets = {};  // KEY=VALUE each.
};

// Leaves validation to the caller, for a sweep whose points complete the settings.
Settings gather_settings(const SettingsRequest& request);

// gather_settings(), then validate(). Both throw InputError.
Settings resolve_settings(const SettingsRequest& request);

}  // namespace rastersim
