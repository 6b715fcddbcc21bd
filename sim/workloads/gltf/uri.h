#pragma once

#include <optional>
#include <string>
#include <string_view>

// The two kinds of URI that name a glTF buffer.
namespace rastersim {

// Empty unless it is base64.
std::optional<std::string> bytes_in_data_uri(std::string_view uri);

// Without its percent escapes, and with slashes for backslashes.
std::string file_name_in_uri(std::string_view uri);

}  // namespace rastersim
