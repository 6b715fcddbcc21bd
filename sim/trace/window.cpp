#include "sim/trace/window.h"

#include <fmt/core.h>

#include <charconv>

#include "model/core/errors.h"

namespace rastersim {

Window parse_window(std::string_view option, std::string_view text) {
  const auto read = [](std::string_view digits, Count& value) {
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return digits.empty() ||
           (error == std::errc{} && stop == digits.data() + digits.size() && value >= 0);
  };
  Window window;
  if (text.empty()) return window;
  const std::size_t colon = text.find(':');
  if (colon == text.npos || !read(text.substr(0, colon), window.first) ||
      !read(text.substr(colon + 1), window.last) || window.first > window.last) {
    throw InputError(
        fmt::format("{} must be FIRST:LAST, two whole numbers in order such as 1000:2000, not '{}'",
                    option, text));
  }
  return window;
}

}  // namespace rastersim
