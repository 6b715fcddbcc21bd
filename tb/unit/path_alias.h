#pragma once

#include <filesystem>
#include <string>

// Verilator 5.006 cuts a source's name at its first space, in errors, assertions and coverage. So
// it is given links in the cache instead, and the real names are put back in what it writes.
namespace rastersim {

// An absolute path itself if it has no space, or else a link to it.
std::filesystem::path alias_of(const std::filesystem::path& path);

// With `in_cpp`, each path is escaped for a string literal.
std::string without_aliases(std::string text, bool in_cpp = false);

}  // namespace rastersim
