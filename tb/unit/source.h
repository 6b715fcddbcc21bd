#pragma once

#include <map>
#include <string>
#include <vector>

namespace rastersim {

struct SourceFile {
  std::string name;  // Relative to the folder in which the unit is built.
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

// All that decides what Verilator builds. A cached unit is found by a hash of it, so a file that
// a flag names, and that is not in `files`, must add its text to `depends_on`.
struct UnitSource {
  std::string top;
  std::vector<SourceFile> files = {};  // In the order that they are read.
  std::map<std::string, int> parameters = {};
  std::vector<std::string> verilator_flags = {};  // Such as --assert, --coverage or -DNAME.
  std::string depends_on = {};
  bool plain_clock = false;  // A promise that clk_i drives registers and no logic.

  bool operator==(const UnitSource&) const = default;
};

// The files of rtl/raster.f and of tb/unit/shim, and rtl/waivers.toml, as they were when the
// program was built.
const std::vector<SourceFile>& rtl_files();
const std::vector<SourceFile>& shim_files();
const std::vector<SourceFile>& waiver_files();

}  // namespace rastersim
