#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

// A place in a JSON document, which may hold nothing. Reading it as the wrong type, or with no
// fallback where there is nothing, throws an InputError that names the place.
class JsonView {
 public:
  static JsonView parse(std::string_view text, const std::string& file);

  explicit operator bool() const { return value_ != nullptr; }
  bool is_number() const;
  JsonView operator[](const std::string& key) const;
  JsonView item(Count index) const;
  Count size() const;  // Of a list; 0 if there is nothing.
  std::vector<JsonView> items() const;

  bool flag() const;  // False if there is nothing.
  std::string text(const std::optional<std::string>& fallback = {}) const;
  double number(std::optional<double> fallback = {}) const;
  Count whole(std::optional<Count> fallback = {}) const;            // From 0 to 2^40.
  std::vector<double> numbers(std::vector<double> fallback) const;  // As many as the fallback has.

  // The whole number here, as a place in `list`.
  Count index_in(const JsonView& list) const;
  JsonView lookup(const JsonView& list) const { return list.item(index_in(list)); }

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Document;

  JsonView(std::shared_ptr<const Document> document, const nlohmann::json* value, std::string path);
  void expect(bool matches, const char* kind) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace rastersim
