#pragma once

#include <filesystem>
#include <string>

// The files that options such as --wave and --trace name.
namespace rastersim {

// Throws InputError for a file that could not be written, and leaves it as it is.
void expect_writable(const std::filesystem::path& file);

// FILE.PART.fst from FILE.fst.
std::filesystem::path with_part(std::filesystem::path file, const std::string& part);

}  // namespace rastersim
