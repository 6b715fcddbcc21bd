#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

// Opening users' files, and quoting their text in messages.
namespace rastersim {

// Both throw InputError with the path and the reason.
std::ifstream open_input(const std::filesystem::path& path);
std::string read_input(const std::filesystem::path& path, std::uintmax_t max_bytes);

// Without the spaces and tabs at either end.
std::string_view trim(std::string_view text);

// With a space for each control character, and none at the end.
std::string one_line(std::string_view text);

// In quotes, and cut short if long.
std::string quote(std::string_view text);

}  // namespace rastersim
