#include "sim/workloads/readers/tri.h"

#include <fmt/core.h>

#include <array>

#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

using Numbers = std::array<float, 12>;

// Returns how many the line holds, which may be more than were stored.
std::size_t read_numbers(const LineReader& lines, std::string_view text, Numbers& numbers) {
  std::size_t count = 0;
  for (text = trim(text); !text.empty(); ++count) {
    const float value = lines.number(take_word(text, ','));
    if (count < numbers.size()) numbers[count] = value;
    text = trim(text);
    if (text.starts_with(',')) text = trim(text.substr(1));
    // A spreadsheet pads its shorter rows with empty cells.
    if (text.find_first_not_of(", \t") == text.npos) text = {};
  }
  return count;
}

}  // namespace

TriangleLists read_tri(LineReader& lines) {
  TriangleLists lists;
  std::shared_ptr<Geometry> run;
  Count triangles = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view text = line->substr(0, line->find('#'));
    if (text.find_first_not_of(", \t") == text.npos) continue;
    Numbers numbers{};
    const std::size_t count = read_numbers(lines, text, numbers);
    if (count != 9 && count != 12) {
      lines.fail(
          fmt::format("a triangle is 9 numbers (window space) or 12 (clip space), not {}", count));
    }
    if (++triangles > kMaxTriangles) lines.fail("more than 100 million triangles");

    const Space space = count == 9 ? Space::kWindow : Space::kClip;
    if (!run || run->space != space) {
      run = std::make_shared<Geometry>();
      run->space = space;
      lists.push_back(run);
    }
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
