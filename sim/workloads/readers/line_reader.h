#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "sim/workloads/load.h"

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

  // Of the whole input; 0 if it cannot tell, as a pipe cannot.
  Count size() const { return size_; }

  // If the input is large enough to pass the triangle limit at `least_bytes` for each, adds up
  // what `triangles` says of its lines, fails past the limit, and else starts again.
  void count_ahead(Count least_bytes, const std::function<Count(std::string_view)>& triangles);

  // Fails if the load passes a limit.
  void check(const Load& load) const {
    if (const auto excess = load.excess()) fail("has " + *excess);
  }

  const std::string& name() const { return name_; }
  Count line_number() const { return line_number_; }

  // Both throw InputError, after the file's name; the first adds the last line's number.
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
  Count size_ = 0;
};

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

std::optional<float> parse_float(std::string_view word);
std::optional<Count> parse_count(std::string_view word);  // May be negative.

std::string lower_case(std::string_view text);

}  // namespace rastersim
