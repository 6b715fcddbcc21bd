#include "sim/workloads/readers/obj.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "sim/settings/input_file.h"
#include "sim/workloads/readers/polygon.h"

namespace rastersim {
namespace {

// Statements that change no triangle.
constexpr std::array<std::string_view, 29> kIgnored{
    "g",        "s",      "mtllib", "vp",         "mg",        "lod",   "bevel", "c_interp",
    "d_interp", "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech", "cstype",
    "deg",      "bmat",   "step",   "parm",       "trim",      "hole",  "scrv",  "sp",
    "end",      "con",    "curv2",  "vc",         "vw"};

constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

// What a face's corner refers to.
struct Reference {
  std::uint32_t position = kAbsent;
  std::uint32_t uv = kAbsent;
  std::uint32_t normal = kAbsent;

  bool operator==(const Reference&) const = default;
};

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find('#')); }

Count triangles_on(std::string_view line) {
  line = without_comment(line);
  if (take_word(line) != "f") return 0;
  Count corners = 0;
  while (!take_word(line).empty()) ++corners;
  return std::max<Count>(corners - 2, 0);
}

class ObjReader {
 public:
  explicit ObjReader(LineReader& lines) : lines_(lines) {}

  Model read(std::vector<std::string>& notes) {
    lines_.count_ahead(2, triangles_on);
    std::string joined;
    while (const std::optional<std::string_view> line = lines_.next()) {
      const std::string_view text = trim(without_comment(*line));
      if (text.ends_with('\\')) {
        (joined += text.substr(0, text.size() - 1)) += ' ';
        continue;
      }
      read_statement(joined.empty() ? text : joined += text);
      joined.clear();
    }
    if (!joined.empty()) lines_.fail("the file ends inside a continued line");
    end_part();
    if (model_.parts.empty()) lines_.fail_file("has no triangles");
    for (const auto& [kind, where] : skipped_) {
      notes.push_back(
          fmt::format("{}:{}: skipped {}: {}", lines_.name(), where.first_line, kind, where.count));
    }
    return std::move(model_);
  }

 private:
  struct Skipped {
    Count first_line;
    Count count;
  };

  void read_statement(std::string_view text) {
    const std::string_view keyword = take_word(text);
    if (keyword == "v") {
      read_vertex(text);
    } else if (keyword == "f") {
      read_face(text);
    } else if (keyword == "vt") {
      read_numbers(text, {1, 2, 3}, "a texture coordinate is 1 to 3 numbers");
      uvs_.push_back({numbers_[0], 1 - numbers_[1]});
    } else if (keyword == "vn") {
      read_numbers(text, {3}, "a normal is 3 numbers");
      normals_.push_back({numbers_[0], numbers_[1], numbers_[2]});
    } else if (keyword == "o" || keyword == "usemtl") {
      std::string& name = keyword == "o" ? object_ : material_;
      if (name != trim(text)) end_part();
      name = trim(text);
    } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
      const char* const kind = keyword == "l"   ? "lines"
                               : keyword == "p" ? "points"
                                                : "curves and surfaces";
      ++skipped_.try_emplace(kind, Skipped{lines_.line_number(), 0}).first->second.count;
    } else if (!keyword.empty() && std::ranges::count(kIgnored, keyword) == 0) {
      lines_.fail(quote(keyword) + " is not an OBJ statement");
    }
  }

  std::size_t read_numbers(std::string_view text, std::initializer_list<std::size_t> counts,
                           std::string_view rule) {
    numbers_ = {};
    std::size_t count = 0;
    for (; !text.empty(); skip_blanks(text), ++count) {
      const float value = lines_.number(take_word(text));
      if (count < numbers_.size()) numbers_[count] = value;
    }
    if (std::ranges::count(counts, count) == 0) lines_.fail(fmt::format("{}, not {}", rule, count));
    return count;
  }

  void read_vertex(std::string_view text) {
    const std::size_t count =
        read_numbers(text, {3, 4, 6, 7}, "a vertex is 3 numbers, or 6 with a colour");
    if (count >= 6) {
      colors_.resize(positions_.size());
      colors_.push_back({numbers_[3], numbers_[4], numbers_[5], 1});
      if (std::ranges::max(colors_.back()) >= 2) full_color_ = 255;
    }
    positions_.push_back({numbers_[0], numbers_[1], numbers_[2]});
    last_vertex_.push_back(0);
    lines_.check({.vertices = std::ssize(positions_)});
  }

  // From 1, or backward from -1.
  std::uint32_t index_in(std::string_view word, std::size_t size, std::string_view kind) const {
    const std::optional<Count> index = parse_number<Count>(word);
    if (!index) lines_.fail(fmt::format("{} is not the number of a {}", quote(word), kind));
    const auto defined = static_cast<Count>(size);
    if (*index == 0 || *index > defined || *index < -defined) {
      lines_.fail(fmt::format("the face uses {} {}, but {} come before it", kind, *index, size));
    }
    return static_cast<std::uint32_t>(*index > 0 ? *index - 1 : defined + *index);
  }

  Reference reference_in(std::string_view word) const {
    Reference reference{index_in(take_word(word, '/'), positions_.size(), "vertex")};
    if (word.empty()) return reference;
    word.remove_prefix(1);
    const std::string_view uv = take_word(word, '/');
    if (!uv.empty()) reference.uv = index_in(uv, uvs_.size(), "texture coordinate");
    if (word.size() > 1) reference.normal = index_in(word.substr(1), normals_.size(), "normal");
    return reference;
  }

  void read_face(std::string_view text) {
    corners_.clear();
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
      const Reference reference = reference_in(word);
      const Reference& first = corners_.empty() ? reference : references_[corners_.front()];
      if ((first.uv == kAbsent) != (reference.uv == kAbsent) ||
          (first.normal == kAbsent) != (reference.normal == kAbsent)) {
        lines_.fail(
            fmt::format("corner {} is cut off, or has another form than the first", quote(word)));
      }
      corners_.push_back(vertex_for(reference));
    }
    if (corners_.size() < 3) {
      lines_.fail(fmt::format("a face needs 3 corners, not {}", corners_.size()));
    }
    lines_.check(load_ += {std::ssize(corners_) - 2});
    if (!triangulate(corners_, mesh_.positions, mesh_.triangles)) lines_.fail(kPolygonTooLarge);
  }

  // A position shares its last vertex for as long as its other references stay the same.
  std::uint32_t vertex_for(const Reference& reference) {
    std::uint32_t& vertex = last_vertex_[reference.position];
    if (vertex >= references_.size() || references_[vertex] != reference) {
      vertex = static_cast<std::uint32_t>(references_.size());
      references_.push_back(reference);
      mesh_.positions.push_back(positions_[reference.position]);
    }
    return vertex;
  }

  Color color_of(std::uint32_t position) const {
    if (position >= colors_.size() || colors_[position][3] == 0) return Material{}.color;
    const Color& color = colors_[position];
    return {color[0] / full_color_, color[1] / full_color_, color[2] / full_color_, 1};
  }

  void end_part() {
    if (references_.empty()) return;
    const auto count = [&](auto field) { return std::ranges::count(references_, kAbsent, field); };
    const bool has_normals = count(&Reference::normal) == 0;
    const bool has_uvs = count(&Reference::uv) < std::ssize(references_);
    for (const auto& [position, uv, normal] : references_) {
      if (has_normals) mesh_.normals.push_back(normals_[normal]);
      if (has_uvs) mesh_.uvs.push_back(uv == kAbsent ? Uv{} : uvs_[uv]);
      if (!colors_.empty()) mesh_.colors.push_back(color_of(position));
    }
    const char* const joint = object_.empty() || material_.empty() ? "" : "/";
    lines_.check(load_ += {.draws = 1});
    model_.parts.push_back({object_ + joint + material_, share(std::exchange(mesh_, {}))});
    references_.clear();
  }

  LineReader& lines_;
  std::vector<Point> positions_;
  std::vector<Color> colors_;  // Alpha is 0 for a position that has none.
  float full_color_ = 1;       // Some exporters write bytes.
  std::vector<Point> normals_;
  std::vector<Uv> uvs_;
  std::vector<std::uint32_t> last_vertex_;  // For each position; stale once its part has ended.

  std::string object_;
  std::string material_;
  Mesh mesh_;
  std::vector<Reference> references_;  // For each vertex of mesh_.

  Model model_;
  Load load_;
  std::map<std::string_view, Skipped> skipped_;
  std::array<float, 7> numbers_{};
  std::vector<std::uint32_t> corners_;
};

}  // namespace

Model read_obj(LineReader& lines, std::vector<std::string>& notes) {
  return ObjReader(lines).read(notes);
}

}  // namespace rastersim
