#include "sim/sweep/study.h"

#include <algorithm>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/presets.h"

namespace rastersim {

void Study::amend(const Study& later) {
  const auto fix = [this](std::string_view key) {
    std::erase_if(varied, [key](const VariedKey& one) { return one.key == key; });
    std::erase_if(baseline, [key](const Assignment& one) { return one.key == key; });
  };
  if (!later.workloads.empty()) workloads = later.workloads;
  if (!later.rtl.empty()) rtl = later.rtl;
  check = check && later.check;
  if (!later.arch.empty()) {
    arch = later.arch;
    fix(kArchKey);
  }
  if (!later.size.empty()) {
    size = later.size;
    fix(kSizeKey);
    std::erase_if(sets, [](const Assignment& one) {
      return one.key == "frame.width" || one.key == "frame.height";
    });
  }
  for (const Assignment& assignment : later.sets) {
    sets.push_back(assignment);
    fix(assignment.key);
  }
  for (const VariedKey& one : later.varied) {
    if (one.key == kArchKey) folder = later.folder;
    // A key that `later` varies twice is kept twice, for the design space to refuse.
    const auto earlier = std::ranges::find_if(varied, [&one](const VariedKey& other) {
      return other.key == one.key && other.origin != one.origin;
    });
    if (earlier == varied.end()) {
      varied.push_back(one);
    } else {
      *earlier = one;
    }
  }
  if (!later.baseline.empty()) baseline = later.baseline;
}

VariedKey parse_varied_key(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == text.npos) throw InputError("--vary takes KEY=A,B,..., not " + quote(text));
  VariedKey varied{std::string(trim(text.substr(0, equals))), {}};
  std::string_view list = trim(text.substr(equals + 1));

  // As copied from a study file, the values may be in brackets or quotes, and so may a list.
  if (list.starts_with('[') && list.ends_with(']') &&
      (list.find(']') + 1 == list.size() || trim(list.substr(1)).starts_with('['))) {
    list = list.substr(1, list.size() - 2);
  }
  std::string value;
  bool in_list = false;
  for (const char letter : std::string(list) + ',') {
    if (letter == '[' || letter == ']') in_list = letter == '[';
    if (letter != ',' || in_list) {
      value += letter;
      continue;
    }
    varied.values.push_back(parse_assignment("=" + std::exchange(value, {})).value);
    if (varied.values.back().empty()) throw InputError("--vary has an empty value: " + quote(text));
  }
  if (in_list) throw InputError("--vary has a [ without a ]: " + quote(text));
  return varied;
}

std::string arch_in(const std::filesystem::path& folder, const std::string& arch) {
  const bool preset = std::ranges::find(presets(), arch, &Preset::name) != presets().end();
  const bool file = std::filesystem::path(arch).has_extension() && !preset;
  return file ? (folder / arch).string() : arch;
}

}  // namespace rastersim
