#include "sim/report/page.h"

#include <map>
#include <nlohmann/json.hpp>

#include "sim/report/assets.h"

namespace rastersim {
namespace {

// Only a '<' can end a script element early, and in JSON it can only be inside a string.
std::string inert_json(const nlohmann::json& data) {
  std::string text;
  for (const char letter : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

void write_page(std::ostream& out, std::string_view script, const nlohmann::json& data) {
  const std::string json = inert_json(data);
  const std::map<std::string_view, std::string_view> parts{{"style", assets::kStyle},
                                                           {"licence", assets::kLicence},
                                                           {"library", assets::kLibrary},
                                                           {"data", json},
                                                           {"script", script}};
  std::string_view rest = assets::kPage;
  for (std::size_t open = 0; (open = rest.find("{{")) != rest.npos;) {
    const std::size_t close = rest.find("}}", open);
    out << rest.substr(0, open) << parts.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  out << rest;
}

}  // namespace rastersim
