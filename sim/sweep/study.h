#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/settings/settings.h"

namespace rastersim {

// Beside the settings' keys, these two can be varied. They take what --arch and --size take.
inline constexpr std::string_view kArchKey = "arch";
inline constexpr std::string_view kSizeKey = "size";

struct VariedKey {
  std::string key;
  std::vector<std::string> values;
  std::string origin = {};  // "FILE:LINE", or empty.
};

// What to sweep, from a study file, the command line or both.
struct Study {
  std::string title = {};
  std::string metric = {};  // The statistic that the report shows first.
  std::vector<std::string> workloads = {};
  std::string arch = {};
  std::string size = {};
  std::vector<Assignment> sets = {};
  std::vector<VariedKey> varied = {};
  std::vector<Assignment> baseline = {};
  std::string rtl = {};
  bool check = true;

  std::filesystem::path folder = {};  // Where the files of a varied `arch` are looked for.

  // What `later` gives replaces what this gives. A key that it sets is no longer varied.
  void amend(const Study& later);
};

// Splits KEY=A,B,... Throws InputError.
VariedKey parse_varied_key(std::string_view text);

// Empty for anything but a TOML file with `vary` or `workloads` in it. Throws InputError.
std::optional<Study> read_study(const std::filesystem::path& path);

// A preset's name as it is, and a file's name from `folder`.
std::string arch_in(const std::filesystem::path& folder, const std::string& arch);

}  // namespace rastersim
