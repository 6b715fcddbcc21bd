#include "tb/verify/coverage/code_coverage.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

#include "tb/unit/source.h"

namespace rastersim::verify {
namespace {

using Kind = CodePoint::Kind;

// A record reads C '\1KEY\2VALUE\1KEY\2VALUE...' COUNT.
std::string_view field(std::string_view record, const std::string& key) {
  const std::size_t start = record.find('\1' + key + '\2');
  if (start == record.npos) return {};
  const std::string_view rest = record.substr(start + key.size() + 2);
  return rest.substr(0, rest.find('\1'));
}

// 0 if the record lacks the field.
int number(std::string_view digits) {
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// Our files are built under their bare names.
std::string source_path(std::string_view file) {
  const bool ours = std::ranges::count(rtl_files(), file, &SourceFile::name) != 0;
  return (ours ? "rtl/" : "") + std::string(file);
}

bool matches(const std::vector<std::string>& patterns, const std::string& text) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    std::string literal_brackets;
    for (const char c : pattern) literal_brackets += c == '[' ? "\\[" : std::string(1, c);
    return fnmatch(literal_brackets.c_str(), text.c_str(), 0) == 0;
  });
}

std::vector<Waiver>::const_iterator find_waiver(const std::vector<Waiver>& waivers,
                                                const CodePoint& point) {
  return std::ranges::find_if(waivers, [&](const Waiver& waiver) { return waiver.excuses(point); });
}

// From "3-5,8".
std::vector<int> expand_lines(const std::string& list) {
  std::vector<int> lines;
  std::istringstream in(list);
  for (std::string range; std::getline(in, range, ',');) {
    const int last = number(range.substr(range.find('-') + 1));
    for (int line = number(range); line <= last; ++line) lines.push_back(line);
  }
  return lines;
}

}  // namespace

std::string CodePoint::text() const {
  return fmt::format("{}:{}: {}{}", file, line, name, bit < 0 ? "" : fmt::format("[{}]", bit));
}

bool Waiver::excuses(const CodePoint& point) const {
  if (!matches(files, std::filesystem::path(point.file).filename())) return false;
  if (point.kind == Kind::kLine) return std::ranges::count(lines, point.line) != 0;
  return matches(signals, point.name) && (bits.empty() || std::ranges::count(bits, point.bit) != 0);
}

// Verilator 5.006 counts a bit's changes, from 0. Later releases count rises and falls apart, and
// every fall follows a rise.
void CodeCoverage::add_run(const std::string& data) {
  std::istringstream in(data);
  for (std::string line; std::getline(in, line);) {
    const std::size_t end = line.rfind("' ");
    if (!line.starts_with("C '") || end == line.npos) continue;
    const std::string_view record(line.data(), end);
    const std::string_view page = field(record, "page");
    const bool toggle = page.starts_with("v_toggle");
    if (!toggle && !page.starts_with("v_line") && !page.starts_with("v_branch")) continue;

    std::string_view name = field(record, "o");
    Count hits = std::stoll(line.substr(end + 2));
    if (name.ends_with(":0->1")) continue;
    if (name.ends_with(":1->0")) {
      name.remove_suffix(5);
    } else if (toggle) {
      hits /= 2;
    }
    const std::size_t bracket = toggle && name.ends_with(']') ? name.rfind('[') : name.npos;
    Tally& tally = points_[{source_path(field(record, "f")), number(field(record, "l")),
                            number(field(record, "n")), toggle ? Kind::kToggle : Kind::kLine,
                            std::string(name.substr(0, bracket)),
                            bracket == name.npos ? -1 : number(name.substr(bracket + 1))}];
    tally.hits += hits;
    if (!toggle) tally.lines = field(record, "S");
  }
}

CodeSummary CodeCoverage::summarize(const std::vector<Waiver>& waivers) const {
  CodeSummary summary{{}, {}, std::vector<Count>(waivers.size())};
  for (const auto& [point, tally] : points_) {
    CodeScore& score = point.kind == Kind::kLine ? summary.line : summary.toggle;
    if (tally.hits > 0) {
      ++score.covered;
    } else if (const auto waiver = find_waiver(waivers, point); waiver != waivers.end()) {
      ++score.waived;
      ++summary.waived_by[waiver - waivers.begin()];
    } else {
      score.missed.push_back(point.text());
    }
  }
  return summary;
}

std::string CodeCoverage::lcov(const std::vector<Waiver>& waivers) const {
  struct File {
    std::map<int, Count> lines;  // The least count of the blocks on each.
    std::string branches;
    int branch_count = 0;
  };
  std::map<std::string, File> files;
  for (const auto& [point, tally] : points_) {
    if (tally.hits == 0 && find_waiver(waivers, point) != waivers.end()) continue;
    File& file = files[point.file];
    file.branches += fmt::format("BRDA:{},{},{},{}\n", point.line, static_cast<int>(point.kind),
                                 file.branch_count++, tally.hits);
    // lcov shows the branches only of lines that it has a count for.
    for (const int line : expand_lines(fmt::format("{},{}", point.line, tally.lines))) {
      Count& least = file.lines.try_emplace(line, tally.hits).first->second;
      least = std::min(least, tally.hits);
    }
  }
  std::string text;
  for (const auto& [name, file] : files) {
    text += "SF:" + name + "\n";
    for (const auto& [line, hits] : file.lines) text += fmt::format("DA:{},{}\n", line, hits);
    text += file.branches + "end_of_record\n";
  }
  return text;
}

}  // namespace rastersim::verify
