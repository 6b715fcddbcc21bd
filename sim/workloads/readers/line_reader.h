#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "model/core/units.h"

namespace rastersim {

// Streams a text file's lines, whichever way they end, without a byte-order mark.
class LineReader {
 public:
  LineReader(std::istream& in, std::string name);

  // The view lasts until the next call. Throws InputError for what is not text.
  std::optional<std::string_view> next();

  // Up to `count` bytes of what follows, which need not be text. The first leaves them unread.
  std::string_view peek(std::size_t count);
  std::string_view take(std::size_t count);

  const std::string& name() const { return name_; }
  Count line_number() const { return line_number_; }

  // Both throw InputError: after the file's name and the last line's number, or the name alone.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_file(const std::string& cause) const;

  // The nearest float32, or fails. nan and inf are numbers too.
  float number(std::string_view word) const;

 private:
  std::istream& in_;
  std::string name_;
  std::string buffer_;
  std::size_t start_ = 0;  // Of what is unread in the buffer.
  Count line_number_ = 0;
};

// Takes the first word off `text`. It is empty if there is none.
inline std::string_view take_word(std::string_view& text, char separator = ' ') {
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  std::size_t start = 0;
  while (start < text.size() && blank(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !blank(text[end]) && text[end] != separator) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

std::optional<float> parse_float(std::string_view word);
std::optional<Count> parse_count(std::string_view word);  // May be negative.

std::string lower_case(std::string_view text);

}  // namespace rastersim
