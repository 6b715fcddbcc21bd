#include "tb/unit/user_unit.h"

#include <sstream>

#include "tb/unit/path_alias.h"
#include "tb/unit/process.h"
#include "tb/unit/verilate.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// How fast a unit is, is its own affair.
const Words kTimingParameters{"Latency", "Queue", "SamplesPerCycle", "ShortPath"};

// Verilator would look for a relative path in the include folders first.
fs::path existing(const std::string& path, bool folder = false) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw InputError("cannot read " + path + ": " + error.message());
  if (fs::is_directory(status) != folder) {
    throw InputError(path + (folder ? " is not a folder" : " is a folder, not a file"));
  }
  return fs::absolute(path);
}

// A list's own name appears nowhere, and its folder is where its paths start.
std::string list_path(const std::string& list) {
  const fs::path path = existing(list);
  return alias_of(path.parent_path()) / path.filename();
}

Words user_flags(const UserUnit& unit) {
  Words words{"--relative-includes"};
  for (const std::string& folder : unit.include_folders)
    words.push_back("-I" + alias_of(existing(folder, true)).string());
  for (const std::string& define : unit.defines) words.push_back("-D" + define);
  for (const std::string& parameter : unit.parameters) {
    if (parameter.find('=') == parameter.npos) {
      throw InputError("a parameter is set as NAME=VALUE, not as '" + parameter + "'");
    }
    words.push_back("-G" + parameter);
  }
  words.insert(words.end(), unit.verilator_flags.begin(), unit.verilator_flags.end());
  for (const std::string& list : unit.lists) words.insert(words.end(), {"-f", list_path(list)});
  for (const std::string& list : unit.relative_lists)
    words.insert(words.end(), {"-F", list_path(list)});
  for (const std::string& file : unit.files) {
    if (file.ends_with(".f")) {
      words.insert(words.end(), {"-F", list_path(file)});
      continue;
    }
    const fs::path path = existing(file);
    words.push_back(alias_of(path));
    const fs::path folder = alias_of(path.parent_path());  // Its includes may lie there.
    if (words.back() != folder / path.filename()) words.push_back("-I" + folder.string());
  }
  return words;
}

// Returns whether Verilator named any of them as one that the top module lacks.
bool drop_undeclared(std::map<std::string, int>& parameters, const std::string& output) {
  std::size_t dropped = 0;
  for (const std::string& line : lines_with(output, "command line were not found in the design")) {
    std::istringstream names(line.substr(line.rfind(':') + 1));
    for (std::string name; names >> name;) dropped += parameters.erase(name);
  }
  return dropped > 0;
}

}  // namespace

OutsideUnit build_user_unit(const UserUnit& unit, const UnitSource& ours, Instruments instruments) {
  UnitSource source = checked({unit.top, {}, ours.parameters, user_flags(unit)}, instruments);
  for (const std::string& name : kTimingParameters) source.parameters.erase(name);
  for (const std::string& set : unit.parameters)
    source.parameters.erase(set.substr(0, set.find('=')));
  const fs::path library = rtl_folder();
  Words& flags = source.verilator_flags;
  flags.insert(flags.end(), {"-y", library});

  // A unit may bring its own copy of the package, so ours is added only if it is missed.
  const std::string package = library / rtl_files().front().name;
  for (;;) {
    try {
      return build_outside_unit(source);
    } catch (const VerilatorError& error) {
      if (drop_undeclared(source.parameters, error.output)) continue;
      if (flags.front() == package || error.output.find("raster_pkg") == std::string::npos) throw;
      flags.insert(flags.begin(), package);
    }
  }
}

}  // namespace rastersim
