#include "tests/sweep/sweep_fixture.h"

#include <stdexcept>
#include <utility>

namespace rastersim::test {

std::vector<CsvRow> parse_csv(std::string_view text) {
  std::vector<Column> lines(1);
  std::string cell;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      if (!quoted && i > 0 && text[i - 1] == '"') cell += '"';
      quoted = !quoted;
    } else if (quoted || (text[i] != ',' && text[i] != '\n')) {
      cell += text[i];
    } else {
      lines.back().push_back(std::exchange(cell, {}));
      if (text[i] == '\n') lines.emplace_back();
    }
  }
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    CsvRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < lines[line].size(); ++i) row[lines[0].at(i)] = lines[line][i];
    if (row.size() != lines[0].size()) throw std::runtime_error("a row does not fit the header");
  }
  return rows;
}

Arguments operator+(Arguments first, const Arguments& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

Arguments SweepTest::command(const Arguments& arguments) const {
  return rastersim_command(Arguments{"sweep", "--out", out} + arguments);
}

int SweepTest::reused_by(const Arguments& arguments) const {
  const Finished run = sweep(arguments);
  EXPECT_EQ(run.status, 0) << run.err;
  return std::stoi(run.out.substr(run.out.rfind("; ", run.out.find(" reused")) + 1));
}

std::vector<CsvRow> SweepTest::rows_without_host() const {
  std::vector<CsvRow> all = rows();
  for (CsvRow& row : all) {
    std::erase_if(row, [](const auto& cell) { return cell.first.starts_with("host."); });
  }
  return all;
}

Column SweepTest::column(const std::string& name) const {
  Column cells;
  for (const CsvRow& row : rows()) cells.push_back(row.at(name));
  return cells;
}

std::vector<double> SweepTest::numbers(const std::string& name) const {
  std::vector<double> values;
  for (const std::string& cell : column(name)) values.push_back(std::stod(cell));
  return values;
}

std::set<std::filesystem::path> SweepTest::files_in(const std::string& folder) const {
  std::error_code missing;
  return {std::filesystem::directory_iterator(out / folder, missing), {}};
}

}  // namespace rastersim::test
