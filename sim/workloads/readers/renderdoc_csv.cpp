#include "sim/workloads/readers/renderdoc_csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

using Cells = std::vector<std::string_view>;

constexpr std::size_t kFirstCoordinate = 2;  // After VTX and IDX.
constexpr Count kLatestHeader = 20;          // Its line.
constexpr std::size_t kDefaultDecimals = 5;
constexpr std::string_view kRestart = "Restart";
constexpr std::string_view kOutOfRange = "---";
constexpr const char* kExportOutput = "export the Mesh Viewer's VS Output table instead";

// Leaves out the empty cells at the end. Returns how many there were with those.
std::size_t split(std::string_view line, char separator, Cells& cells) {
  cells.clear();
  for (bool more = true; more;) {
    const std::size_t end = std::min(line.find(separator), line.size());
    std::string_view cell = trim(line.substr(0, end));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
      cell = trim(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
    more = end < line.size();
    if (more) line.remove_prefix(end + 1);
  }
  const std::size_t written = cells.size();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return written;
}

struct Header {
  char separator = ',';
  std::vector<std::string> columns;  // In lower case.
  std::string position_name;
};

// A spreadsheet may have saved the file again, with its own separator and with a title above.
Header read_header(LineReader& lines) {
  Header header;
  Cells cells;
  while (cells.size() <= kFirstCoordinate || !is_keyword(cells[0], "vtx") ||
         !is_keyword(cells[1], "idx")) {
    const std::optional<std::string_view> line = lines.next();
    if (!line || lines.line_number() > kLatestHeader) {
      lines.fail_file(
          "a RenderDoc export starts with the header VTX, IDX and then the position's columns");
    }
    const std::size_t first = line->find_first_of(",;");
    header.separator = first == line->npos ? '\t' : (*line)[first];
    split(*line, header.separator, cells);
  }
  std::ranges::transform(cells, std::back_inserter(header.columns), lower_case);
  const std::string_view first = cells[kFirstCoordinate];
  header.position_name = first.substr(0, first.rfind('.'));
  for (std::size_t i = 0; i < 4; ++i) {
    const std::string column = fmt::format("{}.{}", lower_case(header.position_name), "xyzw"[i]);
    if (kFirstCoordinate + i < cells.size() && header.columns[kFirstCoordinate + i] == column) {
      continue;
    }
    lines.fail(
        fmt::format("{} has no .{} column in its place, so this is the vertex shader's input; {}",
                    quote(header.position_name), "xyzw"[i], kExportOutput));
  }
  return header;
}

// A four-component input has an input's name, and w = 1 throughout.
bool is_shader_input(const Header& header, const std::vector<Position>& positions) {
  const std::string name = lower_case(header.position_name);
  constexpr std::array kInputNames{"pos", "in", "_input", "attr", "a_", "apos", "vert"};
  return std::ranges::any_of(kInputNames,
                             [&](const char* start) { return name.starts_with(start); }) &&
         std::ranges::none_of(positions, [](const Position& p) { return p.w < 1 || p.w > 1; });
}

std::size_t decimals_in(std::string_view number) {
  const auto* const point = std::ranges::find(number, '.');
  if (point == number.end()) return 0;
  return std::ranges::find(point, number.end(), 'e', lower_letter) - point - 1;
}

}  // namespace

CsvExport read_renderdoc_csv(LineReader& lines, std::vector<std::string>& notes) {
  const Header header = read_header(lines);
  CsvExport csv;
  Count out_of_range = 0;
  std::size_t decimals = 0;
  Cells cells;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::size_t written = split(*line, header.separator, cells);
    if (cells.empty()) continue;
    if (std::ranges::count(cells, kRestart) > 0) {
      csv.run_ends.push_back(std::ssize(csv.positions));
      continue;
    }
    if (written < header.columns.size() || cells.size() > header.columns.size()) {
      lines.fail(fmt::format("the row has {} cells, and the header {}", cells.size(),
                             header.columns.size()));
    }
    cells.resize(header.columns.size());
    if (is_keyword(cells[0], "vtx")) lines.fail("a second header; give each draw its own file");
    std::array<float, 4> p{};
    bool missing = false;
    for (std::size_t i = 0; i < p.size(); ++i) {
      const std::string_view cell = cells[kFirstCoordinate + i];
      missing |= cell == kOutOfRange;
      p[i] = cell == kOutOfRange ? std::numeric_limits<float>::quiet_NaN() : lines.number(cell);
      decimals = std::max(decimals, decimals_in(cell));
    }
    out_of_range += missing ? 1 : 0;
    csv.positions.push_back({p[0], p[1], p[2], p[3]});
    lines.check({.vertices = std::ssize(csv.positions)});
  }
  csv.run_ends.push_back(std::ssize(csv.positions));

  if (csv.positions.size() < 3) lines.fail_file("has no triangles");
  if (is_shader_input(header, csv.positions)) {
    lines.fail_file(fmt::format("{} has w = 1 throughout, so this is the vertex shader's input; {}",
                                quote(header.position_name), kExportOutput));
  }
  if (out_of_range > 0) {
    notes.push_back(fmt::format("{}: rows out of range (---), whose triangles are discarded: {}",
                                lines.name(), out_of_range));
  }
  if (decimals == kDefaultDecimals) {
    notes.push_back(lines.name() +
                    ": five decimals move most snapped vertices; raise the decimal places in "
                    "RenderDoc's settings and export again");
  }
  return csv;
}

}  // namespace rastersim
