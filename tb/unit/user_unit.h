#pragma once

#include "tb/unit/builder.h"
#include "tb/unit/instruments.h"

namespace rastersim {

// Someone's own RTL for a stage, as a simulator's command line would name it.
struct UserUnit {
  std::string top;
  std::vector<std::string> files = {};           // One that ends in .f is a list like the next.
  std::vector<std::string> relative_lists = {};  // Paths start at the list's folder, as with -F.
  std::vector<std::string> lists = {};           // Paths start at the current folder, as with -f.
  std::vector<std::string> include_folders = {};
  std::vector<std::string> defines = {};     // NAME or NAME=TEXT.
  std::vector<std::string> parameters = {};  // NAME=VALUE.
  std::vector<std::string> verilator_flags = {};

  bool given() const { return !files.empty() || !relative_lists.empty() || !lists.empty(); }
};

// Builds it with its assertions. Of the parameters of `ours`, it gets those that it declares and
// that decide ports or results. It may use our package and modules. Throws InputError.
OutsideUnit build_user_unit(const UserUnit& unit, const UnitSource& ours, Instruments instruments);

}  // namespace rastersim
