#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// The words and numbers on a line of text. Inline, since the readers spend most of their time here.
namespace rastersim {

inline bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

inline void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

// Takes the first word off `text`. It is empty if there is none.
inline std::string_view take_word(std::string_view& text, char separator = ' ') {
  skip_blanks(text);
  std::size_t end = 0;
  while (end < text.size() && !is_blank(text[end]) && text[end] != separator) ++end;
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

inline char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

// Whether `word`, in either case, is the lower-case `keyword`.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char letter) { return lower_letter(letter); });
}

// Empty unless all of the word is a number that fits.
template <class Number>
[[gnu::always_inline]] inline std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const char* const first = word.data();
  const char* const last = first + word.size();
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

}  // namespace rastersim
