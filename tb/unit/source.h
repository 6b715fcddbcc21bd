#pragma once

#include <map>
#include <string>
#include <vector>

namespace rastersim {

struct SourceFile {
  std::string name;  // Without a folder.
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

// All that decides what Verilator builds. build_unit() finds a cached unit by a hash of it, and so
// sees no change in a file that only a flag names.
struct UnitSource {
  std::string top;
  std::vector<SourceFile> files = {};  // In the order that they are read.
  std::map<std::string, int> parameters = {};
  std::vector<std::string> verilator_flags = {};  // Such as --assert, --coverage or -DNAME.
  bool plain_clock = false;  // A promise that clk_i drives registers and no logic.

  bool operator==(const UnitSource&) const = default;
};

// The files of rtl/raster.f and of tb/unit/shim, and rtl/waivers.toml, as they were when the
// program was built.
const std::vector<SourceFile>& rtl_files();
const std::vector<SourceFile>& shim_files();
const std::vector<SourceFile>& waiver_files();

}  // namespace rastersim
