#include "sim/workloads/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

namespace rastersim {
namespace {

// Of each byte as a base64 digit, or -1. libb64 would skip what is not a digit.
constexpr std::array<int, 256> kDigitValues = [] {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> values{};
  values.fill(-1);
  for (int value = 0; value < 64; ++value) values[kDigits[value]] = value;
  return values;
}();

}  // namespace

std::optional<std::string> bytes_in_data_uri(std::string_view uri) {
  constexpr std::string_view kMarker = ";base64,";
  const std::size_t start = uri.find(kMarker);
  if (start == uri.npos) return std::nullopt;
  const std::string_view digits =
      uri.substr(0, uri.find_last_not_of('=') + 1).substr(start + kMarker.size());
  std::string bytes(digits.size() * 6 / 8, '\0');
  char* next = bytes.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char digit : digits) {
    if (kDigitValues[digit] < 0) return std::nullopt;
    bits = bits << 6 | kDigitValues[digit];
    held += 6;
    if (held >= 8) *next++ = static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

std::string file_name_in_uri(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
    name += escape ? static_cast<char>(byte) : uri[i] == '\\' ? '/' : uri[i];
    if (escape) i += 2;
  }
  return name;
}

}  // namespace rastersim
