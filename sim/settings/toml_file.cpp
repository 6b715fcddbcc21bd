#include "sim/settings/toml_file.h"

#include <fmt/core.h>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

constexpr std::uintmax_t kMaxTomlBytes = 64 << 20;

void take_version(toml::table& table) {
  const toml::node* const node = table.get("version");
  if (node == nullptr) return;
  const std::int64_t version = node->value<std::int64_t>().value_or(0);
  if (version < 1) throw InputError(origin_of(*node) + ": version must be a whole number from 1");
  if (version > kSettingsVersion) {
    throw InputError(fmt::format("{}: the file is version {}, and this rastersim reads up to {}",
                                 origin_of(*node), version, kSettingsVersion));
  }
  table.erase("version");
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& name) {
  try {
    toml::table table = toml::parse(text, std::string_view(name));
    take_version(table);
    return table;
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: {}", name, error.source().begin.line, one_line(error.description())));
  }
}

toml::table read_toml(const std::filesystem::path& path) {
  return parse_toml(read_input(path, kMaxTomlBytes), path.string());
}

std::string origin_of(const toml::node& node) {
  const toml::source_region& source = node.source();
  return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

std::string setting_text(const toml::node& node, const std::string& key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  const toml::array* const list = node.as_array();
  if (list == nullptr ||
      !std::all_of(list->begin(), list->end(), std::mem_fn(&toml::node::is_number))) {
    throw InputError(fmt::format("{}: {} must be a word, a number or a list of numbers",
                                 origin_of(node), one_line(key)));
  }
  std::string text;
  for (const toml::node& item : *list) text += (text.empty() ? "" : ":") + setting_text(item, key);
  return text;
}

std::vector<Assignment> assignments_in(const toml::table& table, const std::string& prefix) {
  std::vector<Assignment> all;
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const toml::table* const inner = node.as_table()) {
      std::ranges::move(assignments_in(*inner, key + "."), std::back_inserter(all));
    } else {
      all.push_back({key, setting_text(node, key), origin_of(node)});
    }
  }
  return all;
}

}  // namespace rastersim
