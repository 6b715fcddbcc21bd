#include "sim/workloads/readers/ply_header.h"

#include <utility>

#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

Scalar type_named(const LineReader& lines, std::string_view name) {
  // In the order of Scalar, under both of their names.
  constexpr std::array<std::string_view, 16> kNames{
      "char", "int8",  "uchar", "uint8",  "short", "int16",   "ushort", "uint16",
      "int",  "int32", "uint",  "uint32", "float", "float32", "double", "float64"};
  const auto* const found = std::ranges::find(kNames, name);
  if (found == kNames.end()) lines.fail(quote(name) + " is not a PLY type");
  return static_cast<Scalar>((found - kNames.begin()) / 2);
}

std::optional<std::endian> byte_order_named(const LineReader& lines, std::string_view name) {
  if (name == "binary_little_endian") return std::endian::little;
  if (name == "binary_big_endian") return std::endian::big;
  if (name != "ascii") lines.fail(quote(name) + " is not a PLY format");
  return std::nullopt;
}

PlyProperty property_in(const LineReader& lines, std::string_view text) {
  std::optional<Scalar> length_type;
  std::string_view type = take_word(text);
  if (type == "list") {
    length_type = type_named(lines, take_word(text));
    type = take_word(text);
  }
  return {std::string(take_word(text)), type_named(lines, type), length_type};
}

}  // namespace

PlyHeader read_ply_header(LineReader& lines) {
  PlyHeader header;
  bool has_magic = false;
  bool has_format = false;
  while (std::optional<std::string_view> line = lines.next()) {
    const std::string_view keyword = take_word(*line);
    if (keyword.empty()) continue;
    if (!std::exchange(has_magic, true)) {
      if (!is_keyword(keyword, "ply")) lines.fail("a PLY file starts with the word ply");
    } else if (keyword == "format") {
      header.byte_order = byte_order_named(lines, take_word(*line));
      has_format = true;
    } else if (keyword == "element") {
      const std::string name(take_word(*line));
      const Count count = parse_number<Count>(take_word(*line)).value_or(-1);
      if (count < 0) lines.fail("an element needs a name and a count");
      lines.check({name == "face" ? count : 0, name == "vertex" ? count : 0});
      header.elements.push_back({name, count, {}});
    } else if (keyword == "property") {
      if (header.elements.empty()) lines.fail("a property comes before any element");
      header.elements.back().properties.push_back(property_in(lines, *line));
    } else if (keyword == "end_header") {
      if (!has_format) lines.fail("the header has no format line");
      return header;
    } else if (parse_number<double>(keyword)) {
      lines.fail("data comes before end_header");
    }
    // Anything else is a comment: some exporters leave the word out.
  }
  lines.fail("the file ends before end_header");
}

}  // namespace rastersim
