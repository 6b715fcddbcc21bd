#include "sim/settings/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "model/core/errors.h"

namespace rastersim {

std::ifstream open_input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) throw InputError(path.string() + ": is a folder, not a file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path.string() + ": " + std::generic_category().message(errno));
  return file;
}

std::string read_input(const std::filesystem::path& path, std::uintmax_t max_bytes) {
  std::ifstream file = open_input(path);
  const auto check = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw InputError(fmt::format("{}: is larger than {} MiB, the limit for a file of its kind",
                                 path.string(), max_bytes >> 20));
  };
  std::string bytes;
  if (is_regular_file(path)) {
    check(file_size(path));
    bytes.reserve(file_size(path));
  }
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    bytes.append(chunk.data(), file.gcount());
    check(bytes.size());
  }
  if (file.bad()) throw InputError(path.string() + ": cannot be read to its end");
  return bytes;
}

std::string_view trim(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  line.erase(line.find_last_not_of(' ') + 1);
  return line;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return "'" + one_line(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace rastersim
