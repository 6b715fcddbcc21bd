#include <fmt/core.h>

#include <algorithm>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/toml_file.h"
#include "sim/sweep/study.h"
#include "sim/workloads/source.h"

namespace rastersim {
namespace {

[[noreturn]] void refuse(const toml::node& node, std::string_view key, std::string_view kind) {
  throw InputError(fmt::format("{}: {} must be {}", origin_of(node), one_line(key), kind));
}

std::string text_of(const toml::node& node, std::string_view key) {
  if (!node.is_string() || node.as_string()->get().empty()) refuse(node, key, "text in quotes");
  return node.as_string()->get();
}

const toml::table& table_of(const toml::node& node, std::string_view key) {
  if (!node.is_table()) refuse(node, key, "a table of keys and values");
  return *node.as_table();
}

const toml::array& list_of(const toml::node& node, std::string_view key) {
  if (!node.is_array() || node.as_array()->empty()) refuse(node, key, "a list of values in [ ]");
  return *node.as_array();
}

using PlacedKey = std::pair<toml::source_position, VariedKey>;

void gather_varied(const toml::table& table, const std::string& prefix,
                   std::vector<PlacedKey>& found) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (node.is_table()) {
      gather_varied(*node.as_table(), key + '.', found);
      continue;
    }
    VariedKey varied{key, {}, origin_of(node)};
    for (const toml::node& value : list_of(node, key)) {
      varied.values.push_back(setting_text(value, key));
    }
    found.emplace_back(node.source().begin, std::move(varied));
  }
}

// In the file's order, which a TOML table does not keep.
std::vector<VariedKey> varied_in(const toml::table& table) {
  std::vector<PlacedKey> found;
  gather_varied(table, {}, found);
  std::ranges::sort(found, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<VariedKey> varied;
  varied.reserve(found.size());
  for (PlacedKey& one : found) varied.push_back(std::move(one.second));
  return varied;
}

std::string workload_in(const std::filesystem::path& folder, const std::string& name) {
  return is_procedural(name) ? name : (folder / name).string();
}

void read_entry(std::string_view key, const toml::node& node, Study& study) {
  if (key == "title") {
    study.title = text_of(node, key);
  } else if (key == "metric") {
    study.metric = text_of(node, key);
  } else if (key == "workloads") {
    for (const toml::node& name : list_of(node, key)) {
      study.workloads.push_back(workload_in(study.folder, text_of(name, "a workload")));
    }
  } else if (key == kArchKey) {
    study.arch = arch_in(study.folder, text_of(node, key));
  } else if (key == kSizeKey) {
    study.size = text_of(node, key);
  } else if (key == "rtl") {
    study.rtl = text_of(node, key);
  } else if (key == "check") {
    if (!node.is_boolean()) refuse(node, key, "true or false");
    study.check = node.as_boolean()->get();
  } else if (key == "set") {
    study.sets = assignments_in(table_of(node, key));
  } else if (key == "vary") {
    study.varied = varied_in(table_of(node, key));
  } else if (key == "baseline") {
    study.baseline = assignments_in(table_of(node, key));
  } else {
    throw InputError(
        fmt::format("{}: a study has title, metric, workloads, arch, size, rtl, check, set, vary "
                    "and baseline, not {}",
                    origin_of(node), quote(key)));
  }
}

}  // namespace

std::optional<Study> read_study(const std::filesystem::path& path) {
  if (extension_of(path) != ".toml") return std::nullopt;
  const toml::table file = read_toml(path);
  if (!file.contains("vary") && !file.contains("workloads")) return std::nullopt;
  Study study{.title = path.stem(), .folder = path.parent_path()};
  for (const auto& [key, node] : file) read_entry(key.str(), node, study);
  return study;
}

}  // namespace rastersim
