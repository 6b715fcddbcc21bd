#include "tb/unit/user_unit.h"

#include <sstream>

#include "tb/unit/process.h"
#include "tb/unit/verilate.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// How fast a unit is, is its own affair.
const Words kTimingParameters{"Latency", "Queue", "SamplesPerCycle", "ShortPath"};

// Verilator would look for a relative path in the include folders first.
std::string existing(const std::string& path, bool folder = false) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw InputError("cannot read " + path + ": " + error.message());
  if (fs::is_directory(status) != folder) {
    throw InputError(path + (folder ? " is not a folder" : " is a folder, not a file"));
  }
  return fs::absolute(path).lexically_normal();
}

Words user_flags(const UserUnit& unit) {
  Words words{"--relative-includes"};
  for (const std::string& folder : unit.include_folders)
    words.push_back("-I" + existing(folder, true));
  for (const std::string& define : unit.defines) words.push_back("-D" + define);
  for (const std::string& parameter : unit.parameters) {
    if (parameter.find('=') == parameter.npos) {
      throw InputError("a parameter is set as NAME=VALUE, not as '" + parameter + "'");
    }
    words.push_back("-G" + parameter);
  }
  words.insert(words.end(), unit.verilator_flags.begin(), unit.verilator_flags.end());
  for (const std::string& list : unit.lists) words.insert(words.end(), {"-f", existing(list)});
  for (const std::string& list : unit.relative_lists)
    words.insert(words.end(), {"-F", existing(list)});
  for (const std::string& file : unit.files) {
    if (file.ends_with(".f")) words.emplace_back("-F");
    words.push_back(existing(file));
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
