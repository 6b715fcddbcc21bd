#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/settings/settings.h"

// What settings, scene and study files share. Everything here throws InputError.
namespace rastersim {

// Both refuse a `version` that is newer than ours, and leave the key out of the result.
toml::table parse_toml(std::string_view text, const std::string& name);
toml::table read_toml(const std::filesystem::path& path);

// "FILE:LINE".
std::string origin_of(const toml::node& node);

// A value, or a list of numbers, as --set would take it.
std::string setting_text(const toml::node& node, const std::string& key);

// Every value under the table, by its dotted key after `prefix`.
std::vector<Assignment> assignments_in(const toml::table& table, const std::string& prefix = {});

}  // namespace rastersim
