#include "sim/settings/printing.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "sim/settings/presets.h"

namespace rastersim {
namespace {

constexpr std::size_t kColumns = 100;

std::string_view section_of(const Setting& setting) {
  return std::string_view(setting.key).substr(0, setting.key.find('.'));
}

// The table's settings by section, in the order in which the sections first appear.
std::vector<std::vector<const Setting*>> sections_of(const SettingTable& table) {
  std::vector<std::vector<const Setting*>> sections;
  for (const Setting& setting : table.settings()) {
    auto section = std::ranges::find(sections, section_of(setting),
                                     [](const auto& keys) { return section_of(*keys.front()); });
    if (section == sections.end()) section = sections.emplace(section);
    section->push_back(&setting);
  }
  return sections;
}

std::string comment(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = text.size() + 2 <= kColumns ? text.npos : text.rfind(' ', kColumns - 2);
    lines += fmt::format("# {}\n", text.substr(0, end));
    text.remove_prefix(end == text.npos ? text.size() : end + 1);
  }
  return lines;
}

std::string toml_text(const SettingValue& value) {
  if (const auto* word = std::get_if<std::string>(&value)) return '"' + *word + '"';
  if (const auto* list = std::get_if<std::vector<double>>(&value)) {
    return fmt::format("[{}]", fmt::join(*list, ", "));
  }
  return value_text(value);
}

}  // namespace

std::string value_text(const SettingValue& value) {
  return std::visit(
      []<class Value>(const Value& held) {
        if constexpr (std::is_same_v<Value, std::vector<double>>) {
          return fmt::format("{}", fmt::join(held, ":"));
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::string settings_toml(const Settings& settings) {
  Settings copy = settings;
  SettingTable table;
  copy.declare(table);
  std::string text = comment(
      "Settings for `rastersim --arch`. A key that is commented out shows its default, which a "
      "workload may replace with a value of its own; assign the key to override that.");
  text += fmt::format("version = {}\n", kSettingsVersion);
  for (const auto& section : sections_of(table)) {
    text += fmt::format("\n[{}]\n", section_of(*section.front()));
    for (const Setting* setting : section) {
      const bool open = is_workload_key(setting->key) && !settings.overrides.contains(setting->key);
      text += comment(fmt::format("{} Must be {}.", setting->help, setting->domain));
      text += fmt::format("{}{} = {}\n", open ? "# " : "",
                          setting->key.substr(section_of(*setting).size() + 1),
                          toml_text(setting->value()));
    }
  }
  return text;
}

std::string settings_markdown() {
  Settings defaults;
  SettingTable table;
  defaults.declare(table);
  std::vector<std::string> names;
  for (const Preset& preset : presets()) names.push_back(fmt::format("`{}`", preset.name));
  std::string text = fmt::format(
      "# Settings\n\n"
      "The program writes this page from its own declarations.\n\n"
      "Settings apply in this order: the defaults, `--arch PRESET|FILE.toml`, `--size WxH`, then "
      "each\n`--set KEY=VALUE`. `rastersim config` prints the result as a file that `--arch` reads "
      "back. A list\nis `32:8` on the command line and `[32, 8]` in a file.\n\n"
      "The [presets](presets.md) are {}.\n\n"
      "The keys from `draw` on shape the [workload](workloads.md). A scene file may give them too, "
      "and one\nthat you assign wins over the file's.\n",
      fmt::join(names, ", "));
  for (const auto& section : sections_of(table)) {
    text += fmt::format("\n## {}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
                        section_of(*section.front()));
    for (const Setting* setting : section) {
      const std::string value = value_text(setting->value());
      text += fmt::format("| `{}` | {} | {} | {} |\n", setting->key,
                          value.empty() ? "empty" : value, setting->domain, setting->help);
    }
  }
  return text;
}

}  // namespace rastersim
