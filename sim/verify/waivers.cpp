#include "sim/verify/waivers.h"

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/toml_file.h"
#include "tb/unit/source.h"

namespace rastersim::verify {
namespace {

[[noreturn]] void refuse(const toml::node& node, const std::string& reason) {
  throw InputError(origin_of(node) + ": " + reason);
}

// One value stands for a list of one.
template <class Value>
std::vector<Value> list_of(const toml::node& node, const std::string& rule) {
  std::vector<Value> values;
  const auto add = [&](const toml::node& item) {
    const std::optional<Value> value = item.value<Value>();
    if (!value) refuse(item, rule);
    values.push_back(*value);
  };
  if (const toml::array* const list = node.as_array()) {
    for (const toml::node& item : *list) add(item);
  } else {
    add(node);
  }
  if (values.empty()) refuse(node, rule);
  return values;
}

Waiver read_waiver(const toml::table& table) {
  Waiver waiver{{"*"}};
  for (const auto& [key, node] : table) {
    if (key == "files") {
      waiver.files = list_of<std::string>(node, "files must be names");
    } else if (key == "signals") {
      waiver.signals = list_of<std::string>(node, "signals must be names");
    } else if (key == "bits") {
      waiver.bits = list_of<int>(node, "bits must be whole numbers");
    } else if (key == "lines") {
      waiver.lines = list_of<int>(node, "lines must be whole numbers");
    } else if (key == "reason") {
      waiver.reason = node.value_or(std::string());
    } else {
      refuse(node, "a waiver has files, signals, bits, lines and reason, not " + quote(key.str()));
    }
  }
  if (trim(waiver.reason).empty()) refuse(table, "a waiver needs a reason");
  if (waiver.signals.empty() && waiver.lines.empty())
    refuse(table, "a waiver needs signals or lines");
  return waiver;
}

void add_waivers(const toml::table& file, std::vector<Waiver>& waivers) {
  for (const auto& [key, node] : file) {
    if (key != "waiver" || !node.is_array_of_tables()) refuse(node, "expected [[waiver]]");
    for (const toml::node& table : *node.as_array())
      waivers.push_back(read_waiver(*table.as_table()));
  }
}

}  // namespace

std::vector<Waiver> load_waivers(const std::string& file) {
  std::vector<Waiver> waivers;
  for (const SourceFile& ours : waiver_files())
    add_waivers(parse_toml(ours.text, ours.name), waivers);
  if (!file.empty()) add_waivers(read_toml(file), waivers);
  return waivers;
}

}  // namespace rastersim::verify
