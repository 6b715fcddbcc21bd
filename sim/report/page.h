#pragma once

#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string_view>

namespace rastersim {

// A page on which `script` draws `data`. Users' text reaches it only inside the data, which no
// browser reads as markup.
void write_page(std::ostream& out, std::string_view script, const nlohmann::json& data);

}  // namespace rastersim
