#include "sim/workloads/readers/ply.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/settings/input_file.h"
#include "sim/workloads/readers/ply_header.h"
#include "sim/workloads/readers/polygon.h"
#include "sim/workloads/topology.h"

namespace rastersim {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr int kNoColumn = -1;

// The place of the first property with one of the names, or kNoColumn.
int column_of(const PlyElement& element, Names names, bool list = false) {
  const auto found = std::ranges::find_if(element.properties, [&](const PlyProperty& property) {
    return std::ranges::count(names, property.name) > 0 && property.length_type.has_value() == list;
  });
  return found == element.properties.end() ? kNoColumn
                                           : static_cast<int>(found - element.properties.begin());
}

bool is_whole_below(double value, Count limit) {
  return value >= 0 && value < static_cast<double>(limit) && value == std::floor(value);
}

// The value of a colour channel that stands for 1. Exporters put bytes in wider types too.
float full_color(Scalar type) {
  if (type >= Scalar::kFloat) return 1;
  return type == Scalar::kUint16 ? 65535 : 255;
}

bool has_faces(const PlyElement& element) {
  return (element.name == "face" || element.name == "tristrips") && element.count > 0;
}

class PlyReader {
 public:
  explicit PlyReader(LineReader& lines) : lines_(lines), header_(read_ply_header(lines)) {}

  Model read(std::vector<std::string>& notes) {
    if (std::ranges::none_of(header_.elements, has_faces)) lines_.fail_file("has no triangles");
    const auto vertices = std::ranges::find(header_.elements, "vertex", &PlyElement::name);
    if (vertices == header_.elements.end()) lines_.fail_file("has no vertex element");
    vertex_count_ = vertices->count;

    for (const PlyElement& element : header_.elements) {
      element_ = &element;
      if (element_ == &*vertices) {
        read_vertices();
      } else if (has_faces(element)) {
        read_faces();
      } else if (!element.properties.empty()) {
        for (row_ = 0; row_ < element.count; ++row_) read_row(kNoColumn);
        if (element.name == "edge") skipped_ += element.count;
      }
    }
    check_end();

    // Faces that came before their vertices can be cut up only now.
    std::span<const std::uint32_t> rest = waiting_corners_;
    for (const std::uint32_t size : waiting_sizes_) {
      add_face(rest.first(size));
      rest = rest.subspan(size);
    }
    if (mesh_.triangles.empty()) lines_.fail_file("has no triangles");
    if (skipped_ > 0) {
      notes.push_back(fmt::format("{}: skipped lines and points: {}", lines_.name(), skipped_));
    }
    return {{{"", share(std::move(mesh_))}}};
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    const std::string text =
        fmt::format("{} {} of {} {}", one_line(element_->name), row_ + 1, element_->count, cause);
    header_.byte_order ? lines_.fail_file(text) : lines_.fail(text);
  }

  double read_value(Scalar type) {
    if (header_.byte_order) {
      const std::string_view bytes = lines_.take(size_of(type));
      if (std::ssize(bytes) < size_of(type)) fail("is cut off");
      return read_scalar(&bytes.front(), type, *header_.byte_order);
    }
    const std::string_view word = take_word(text_);
    if (word.empty()) fail("has fewer values than the header says");
    if (type < Scalar::kFloat) {
      if (const std::optional<Count> whole = parse_number<Count>(word)) {
        return static_cast<double>(*whole);
      }
    }
    return lines_.number(word);
  }

  // Fills values_, and list_ from the list in column `kept`.
  void read_row(int kept) {
    while (!header_.byte_order && text_.empty()) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) fail("is missing: the file is cut off");
      text_ = trim(*line);
    }
    values_.clear();
    list_.clear();
    for (const PlyProperty& property : element_->properties) {
      const double value = read_value(property.length_type.value_or(property.type));
      if (property.length_type) {
        if (!is_whole_below(value, kMaxVertices)) fail("has a list of impossible length");
        for (auto left = static_cast<Count>(value); left > 0; --left) {
          const double item = read_value(property.type);
          if (std::ssize(values_) == kept) list_.push_back(item);
        }
      }
      values_.push_back(value);
    }
    if (!text_.empty()) fail("has more values than the header says");
  }

  void read_vertices() {
    const auto column = [&](Names names) { return column_of(*element_, names); };
    const std::array position{column({"x"}), column({"y"}), column({"z"})};
    const std::array normal{column({"nx"}), column({"ny"}), column({"nz"})};
    const std::array uv{column({"s", "u", "texture_u"}), column({"t", "v", "texture_v"})};
    const std::array rgb{column({"red", "diffuse_red"}), column({"green", "diffuse_green"}),
                         column({"blue", "diffuse_blue"})};
    const int alpha = column({"alpha"});
    const auto present = [](const auto& columns) { return std::ranges::min(columns) >= 0; };
    if (!present(position)) lines_.fail_file("its vertices need the properties x, y and z");

    const auto at = [&](int i) { return static_cast<float>(values_[i]); };
    const auto channel = [&](int i) { return at(i) / full_color(element_->properties[i].type); };
    for (row_ = 0; row_ < element_->count; ++row_) {
      read_row(kNoColumn);
      mesh_.positions.push_back({at(position[0]), at(position[1]), at(position[2])});
      if (present(normal)) mesh_.normals.push_back({at(normal[0]), at(normal[1]), at(normal[2])});
      if (present(uv)) mesh_.uvs.push_back({at(uv[0]), 1 - at(uv[1])});
      if (!present(rgb)) continue;
      mesh_.colors.push_back(
          {channel(rgb[0]), channel(rgb[1]), channel(rgb[2]), alpha < 0 ? 1 : channel(alpha)});
    }
  }

  void read_faces() {
    const int column = column_of(*element_, {"vertex_indices", "vertex_index"}, true);
    if (column < 0) lines_.fail_file("its faces need the list vertex_indices");
    const bool strips = element_->name == "tristrips";
    for (row_ = 0; row_ < element_->count; ++row_) {
      read_row(column);
      for (const double index : list_) {
        if (strips && index == -1) {
          end_face(strips);
          continue;
        }
        if (!is_whole_below(index, vertex_count_)) {
          fail(fmt::format("uses vertex {}, but there are {}, from 0", index, vertex_count_));
        }
        corners_.push_back(static_cast<std::uint32_t>(index));
      }
      end_face(strips);
    }
  }

  void end_face(bool strip) {
    const Count size = std::ssize(corners_);
    if (const auto excess = (load_ += {triangles_in(Topology::kFan, size)}).excess()) {
      lines_.fail_file("has " + *excess);
    }
    if (size < 3) {
      skipped_ += size > 0 ? 1 : 0;
    } else if (strip) {
      assemble(Topology::kStrip, size, [&](Count i) { return corners_[i]; }, mesh_.triangles);
    } else if (mesh_.positions.empty()) {
      waiting_corners_.insert(waiting_corners_.end(), corners_.begin(), corners_.end());
      waiting_sizes_.push_back(static_cast<std::uint32_t>(size));
    } else {
      add_face(corners_);
    }
    corners_.clear();
  }

  void add_face(std::span<const std::uint32_t> corners) {
    if (!triangulate(corners, mesh_.positions, mesh_.triangles)) lines_.fail_file(kPolygonTooLarge);
  }

  // A count that is too low would lose triangles unseen.
  void check_end() {
    for (std::string_view rest = lines_.take(4096); !rest.empty(); rest = lines_.take(4096)) {
      if (rest.find_first_not_of(std::string_view(" \t\r\n\0", 5)) == rest.npos) continue;
      lines_.fail_file("holds more data than its header says");
    }
  }

  LineReader& lines_;
  PlyHeader header_;
  Count vertex_count_ = 0;
  const PlyElement* element_ = nullptr;
  Count row_ = 0;
  std::string_view text_;  // What is left of a text file's row.
  std::vector<double> values_;
  std::vector<double> list_;
  std::vector<std::uint32_t> corners_;
  std::vector<std::uint32_t> waiting_corners_;
  std::vector<std::uint32_t> waiting_sizes_;
  Mesh mesh_;
  Load load_;
  Count skipped_ = 0;
};

}  // namespace

Model read_ply(LineReader& lines, std::vector<std::string>& notes) {
  return PlyReader(lines).read(notes);
}

}  // namespace rastersim
