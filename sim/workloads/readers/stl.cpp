#include "sim/workloads/readers/stl.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/settings/input_file.h"
#include "sim/workloads/readers/scalar.h"
#include "sim/workloads/topology.h"

namespace rastersim {
namespace {

constexpr Count kHeaderBytes = 84;  // Ends with the number of facets.
constexpr Count kFacetBytes = 50;   // A normal, three vertices and two spare bytes.
constexpr Count kShortestTextFacet = 60;

// Binary files may start with "solid" too, but their count has a zero or a control byte.
bool is_text(LineReader& lines) {
  const std::string_view start = lines.peek(kHeaderBytes);
  const auto control = [](unsigned char byte) { return byte < '\t'; };
  return start.starts_with("\xFF\xFE") || std::ranges::none_of(start, control);
}

void read_binary(LineReader& lines, std::vector<Point>& positions) {
  const std::string_view header = lines.take(kHeaderBytes);
  if (header.size() < kHeaderBytes) lines.fail_file("is cut off in its header");
  const Count facets = read_number<std::uint32_t>(&header[kHeaderBytes - 4]);
  const Count present = (lines.size() - kHeaderBytes) / kFacetBytes;
  if (lines.size() > 0 && present != facets) {
    lines.fail_file(fmt::format("its header says {} triangles, but it holds {}", facets, present));
  }
  lines.check({facets});
  positions.reserve(3 * std::max<Count>(present, 0));
  for (Count facet = 0; facet < facets; ++facet) {
    const std::string_view bytes = lines.take(kFacetBytes);
    if (bytes.size() < kFacetBytes) lines.fail_file("is cut off");
    const auto at = [&](int i) { return read_number<float>(&bytes[4 * i]); };
    for (int i = 3; i < 12; i += 3) positions.push_back({at(i), at(i + 1), at(i + 2)});
  }
}

void read_text(LineReader& lines, std::vector<Point>& positions) {
  // Inside a solid, each facet is these lines.
  constexpr std::array<std::string_view, 7> kFacet{"facet",  "outer",   "vertex",  "vertex",
                                                   "vertex", "endloop", "endfacet"};
  lines.count_ahead(kShortestTextFacet, [](std::string_view line) {
    return is_keyword(take_word(line), "facet") ? 1 : 0;
  });
  bool in_solid = false;
  std::size_t step = 0;
  while (std::optional<std::string_view> line = lines.next()) {
    const std::string_view word = take_word(*line);
    if (word.empty()) continue;
    if (in_solid && step == 0 && (is_keyword(word, "endsolid") || is_keyword(word, "end"))) {
      in_solid = false;
      continue;
    }
    const std::string_view expected = in_solid ? kFacet[step] : "solid";
    if (!is_keyword(word, expected)) {
      lines.fail(fmt::format("expected {}, not {}", expected, quote(lower_case(word))));
    }
    if (!std::exchange(in_solid, true)) continue;
    step = (step + 1) % kFacet.size();
    if (expected != "vertex") continue;
    for (float& coordinate : positions.emplace_back()) coordinate = lines.number(take_word(*line));
    if (!take_word(*line).empty()) lines.fail("a vertex is 3 numbers, and this has more");
    lines.check({std::ssize(positions) / 3});
  }
  if (in_solid) lines.fail("the file is cut off: there is no endsolid");
}

}  // namespace

Model read_stl(LineReader& lines) {
  Mesh mesh;
  (is_text(lines) ? read_text : read_binary)(lines, mesh.positions);
  if (mesh.positions.empty()) lines.fail_file("has no triangles");
  assemble(Topology::kList, std::ssize(mesh.positions), std::identity(), mesh.triangles);
  return {{{"", share(std::move(mesh))}}};
}

}  // namespace rastersim
