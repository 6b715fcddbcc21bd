#include "sim/workloads/readers/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

constexpr std::size_t kChunk = 1 << 16;
constexpr std::size_t kLongestLine = 1 << 24;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

LineReader::LineReader(std::istream& in, std::string name) : in_(in), name_(std::move(name)) {
  size_ = std::max<Count>(in_.seekg(0, std::ios::end).tellg(), 0);
  in_.seekg(0).clear();
}

void LineReader::count_ahead(Count least_bytes,
                             const std::function<Count(std::string_view)>& triangles) {
  if (size_ / least_bytes < kMaxTriangles) return;
  Load load;
  while (const std::optional<std::string_view> line = next()) check(load += {triangles(*line)});
  in_.clear();
  in_.seekg(0);
  buffer_.clear();
  start_ = 0;
  line_number_ = 0;
}

void LineReader::refill(std::size_t count) {
  if (!in_) return;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t held = buffer_.size();
  buffer_.resize(count + kChunk);
  in_.read(&buffer_[held], static_cast<std::streamsize>(buffer_.size() - held));
  buffer_.resize(held + in_.gcount());
  if (in_.bad()) fail_file("cannot be read to its end");
}

std::optional<std::string_view> LineReader::next() {
  if (peek(1).empty()) return std::nullopt;
  ++line_number_;
  // Files that were joined have a mark each.
  if (peek(kByteOrderMark.size()) == kByteOrderMark) take(kByteOrderMark.size());
  for (std::size_t window = 256; window <= kLongestLine; window *= 2) {
    const std::string_view text = peek(window + 1);
    const std::string_view head = text.substr(0, window);
    const std::string_view up_to_feed = head.substr(0, head.find('\n'));
    const std::string_view line = up_to_feed.substr(0, up_to_feed.find('\r'));
    if (line.find('\0') != line.npos) fail("is binary or UTF-16; save the file as UTF-8 text");
    if (line.size() == window) continue;
    const std::string_view ending = text.substr(line.size(), 2);
    start_ += line.size() + (ending == "\r\n" ? 2 : std::min<std::size_t>(ending.size(), 1));
    return line;
  }
  fail(fmt::format("the line is longer than {} MiB", kLongestLine >> 20));
}

void LineReader::fail(const std::string& cause) const {
  if (line_number_ == 0) fail_file(cause);
  throw InputError(fmt::format("{}:{}: {}", name_, line_number_, cause));
}

void LineReader::fail_file(const std::string& cause) const {
  throw InputError(name_ + ": " + cause);
}

float LineReader::number(std::string_view word) const {
  if (const std::optional<float> value = parse_number<float>(word)) return *value;
  if (word.empty()) fail("a number is missing");
  const std::optional<double> wide = parse_number<double>(word);
  if (!wide) fail(quote(word) + " is not a number");
  if (std::abs(*wide) >= 1) fail(quote(word) + " is too large for float32");
  return static_cast<float>(*wide);  // from_chars refuses what rounds to zero.
}

}  // namespace rastersim
