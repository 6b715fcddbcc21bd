#pragma once

#include <filesystem>

#include "model/core/errors.h"
#include "tb/unit/source.h"

namespace rastersim {

// Its message holds the first error.
class VerilatorError : public InputError {
 public:
  VerilatorError(const std::string& top, std::string printed);

  std::string output;
};

// The first line that Verilator (RASTERSIM_VERILATOR) prints for the arguments, such as --version.
std::string ask_verilator(std::vector<std::string> arguments);

// What the compiler needs for the C++ that verilate() wrote.
struct VerilatedCode {
  std::vector<std::string> defines;  // As flags.
  std::string runtime;               // The text of runtime.cpp, which many units can share.
  std::vector<std::string> libraries = {};
  std::vector<std::string> warnings = {};
};

// Writes the sources to `folder`, Verilates them, and adds unit.cpp, which holds the whole model
// and the function `rastersim_NAME` that returns its UnitCalls, and runtime.cpp. Throws
// VerilatorError. A source with no files of its own is read from the current folder.
VerilatedCode verilate(const UnitSource& source, const std::string& name,
                       const std::filesystem::path& folder);

}  // namespace rastersim
