#include "sim/workloads/readers/tri.h"

#include <fmt/core.h>

#include <array>

namespace rastersim {
namespace {

using Numbers = std::array<float, 12>;

constexpr Count kShortestLine = 18;

// Without its comment, and without the empty cells that a spreadsheet pads short rows with.
std::string_view content_of(std::string_view line) {
  const std::string_view text = line.substr(0, line.find('#'));
  return text.substr(0, text.find_last_not_of(", \t") + 1);
}

// Returns how many the line holds, which may be more than were stored.
std::size_t read_numbers(const LineReader& lines, std::string_view text, Numbers& numbers) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const float value = lines.number(take_word(text, ','));
    if (count < numbers.size()) numbers[count] = value;
    skip_blanks(text);
    if (text.starts_with(',')) text.remove_prefix(1);
  }
  return count;
}

int count_words(std::string_view text) {
  int words = 0;
  while (!take_word(text).empty()) ++words;
  return words;
}

}  // namespace

TriangleLists read_tri(LineReader& lines) {
  TriangleLists lists;
  std::shared_ptr<Geometry> run;
  Count triangles = 0;
  lines.count_ahead(kShortestLine,
                    [](std::string_view line) { return content_of(line).empty() ? 0 : 1; });
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view text = content_of(*line);
    if (text.empty()) continue;
    Numbers numbers{};
    const std::size_t count = read_numbers(lines, text, numbers);
    if (count > 9 && text.find(',') != text.npos && count_words(text) == 9) {
      lines.fail("its nine values seem to have decimal commas; write 0.5, not 0,5");
    }
    if (count != 9 && count != 12) {
      lines.fail(
          fmt::format("a triangle is 9 numbers (window space) or 12 (clip space), not {}", count));
    }

    const Space space = count == 9 ? Space::kWindow : Space::kClip;
    if (!run || run->space != space) {
      run = std::make_shared<Geometry>();
      run->space = space;
      lists.push_back(run);
    }
    lines.check({.triangles = ++triangles, .draws = std::ssize(lists)});
    const auto first = static_cast<std::uint32_t>(run->positions.size());
    run->triangles.push_back({first, first + 1, first + 2});
    for (std::size_t i = 0; i < count; i += count / 3) {
      run->positions.push_back(
          {numbers[i], numbers[i + 1], numbers[i + 2], space == Space::kClip ? numbers[i + 3] : 1});
    }
  }
  if (lists.empty()) lines.fail_file("has no triangles");
  return lists;
}

}  // namespace rastersim
