#include "sim/sweep/csv.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <list>
#include <unordered_map>

#include "sim/sweep/speedups.h"

namespace rastersim {
namespace {

bool is_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() && std::isfinite(value);
}

// Every row's statistics. One that only some have, such as the tiler's, follows its neighbour.
std::list<std::string_view> statistic_columns(const DesignSpace& space,
                                              const std::vector<SweepRow>& rows) {
  std::list<std::string_view> columns;
  std::unordered_map<std::string_view, std::list<std::string_view>::iterator> places;
  const auto place = [&](std::string_view path, auto before) {
    const auto [entry, added] = places.try_emplace(path);
    if (added) entry->second = columns.insert(before, path);
    return std::next(entry->second);
  };
  if (space.has_baseline()) place(kMeanSpeedup, place(kSpeedup, columns.end()));
  for (const SweepRow& row : rows) {
    auto next = columns.end();
    for (const Statistic& statistic : row.outcome.statistics) {
      next = place(statistic.path, statistic.path == "check" ? columns.end() : next);
    }
  }
  return columns;
}

void add_line(std::string& csv, const std::vector<std::string>& cells) {
  fmt::format_to(std::back_inserter(csv), "{}\n", fmt::join(cells, ","));
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula =
      first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
  std::string cell = formula && !is_number(text) ? "'" : "";
  if (text.find_first_of(",;\"\t\r\n") == text.npos) return cell.append(text);
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return '"' + cell + '"';
}

std::string results_csv(const DesignSpace& space, const std::vector<SweepRow>& rows) {
  std::vector<std::string> cells{"workload"};
  for (const Axis& axis : space.axes()) cells.push_back(csv_cell(axis.key));
  cells.insert(cells.end(), {"status", "reason"});
  std::unordered_map<std::string_view, std::size_t> column_of;
  for (const std::string_view path : statistic_columns(space, rows)) {
    column_of[path] = cells.size();
    cells.push_back(csv_cell(path));
  }
  std::string csv;
  add_line(csv, cells);

  const std::size_t width = cells.size();
  for (const auto& [point, outcome] : rows) {
    cells = {csv_cell(space.workloads()[space.workload_of(point)])};
    for (const std::string& value : space.values(point)) cells.push_back(csv_cell(value));
    cells.emplace_back(status_name(outcome.status));
    cells.push_back(csv_cell(outcome.reason));
    cells.resize(width);
    for (const Statistic& statistic : outcome.statistics) {
      cells[column_of.at(statistic.path)] = csv_cell(statistic_text(statistic.value));
    }
    add_line(csv, cells);
  }
  return csv;
}

}  // namespace rastersim
