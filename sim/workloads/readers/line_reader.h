#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "sim/workloads/load.h"
#include "sim/workloads/readers/words.h"

namespace rastersim {

// Streams a text file's lines, whichever way they end, without a byte-order mark.
class LineReader {
 public:
  LineReader(std::istream& in, std::string name);

  // The view lasts until the next call. Throws InputError for what is not text.
  std::optional<std::string_view> next();

  // Up to `count` bytes of what follows, which need not be text. The first leaves them unread.
  std::string_view peek(std::size_t count) {
    if (buffer_.size() - start_ < count) refill(count);
    return std::string_view(buffer_).substr(start_, count);
  }
  std::string_view take(std::size_t count) {
    const std::string_view bytes = peek(count);
    start_ += bytes.size();
    return bytes;
  }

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
  void refill(std::size_t count);

  std::istream& in_;
  std::string name_;
  std::string buffer_;
  std::size_t start_ = 0;  // Of what is unread in the buffer.
  Count line_number_ = 0;
  Count size_ = 0;
};

}  // namespace rastersim
