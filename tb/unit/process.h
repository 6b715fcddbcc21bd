#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rastersim {

struct ProcessResult {
  bool succeeded;
  std::string output;  // Standard output and standard error.
};

// Runs a program from the PATH in `folder`, with no shell. Throws InputError if it cannot start.
ProcessResult run_process(const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = ".");

}  // namespace rastersim
