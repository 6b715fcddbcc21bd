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

// Empty if the variable is not set.
std::string environment(const char* name);

// The lines of a program's output that hold the word.
std::vector<std::string> lines_with(const std::string& output, const std::string& word);

}  // namespace rastersim
