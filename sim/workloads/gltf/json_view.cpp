#include "sim/workloads/gltf/json_view.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"

namespace rastersim {

struct JsonView::Document {
  nlohmann::json root;
  std::string file;
};

JsonView::JsonView(std::shared_ptr<const Document> document, const nlohmann::json* value,
                   std::string path)
    : document_(std::move(document)), value_(value), path_(std::move(path)) {}

JsonView JsonView::parse(std::string_view text, const std::string& file) {
  try {
    const auto document =
        std::make_shared<const Document>(Document{nlohmann::json::parse(text), file});
    return {document, &document->root, ""};
  } catch (const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    cause = cause.substr(cause.find("] ") + 2);
    throw InputError(fmt::format("{}: bad JSON: {}", file,
                                 one_line(cause.substr(0, cause.find("; last read")))));
  }
}

void JsonView::fail(const std::string& cause) const {
  throw InputError(
      fmt::format("{}: {}{}{}", document_->file, path_, path_.empty() ? "" : " ", cause));
}

void JsonView::expect(bool matches, const char* kind) const {
  if (value_ == nullptr) fail("is missing");
  if (!matches) fail(fmt::format("must be {}", kind));
}

bool JsonView::is_number() const { return value_ != nullptr && value_->is_number(); }

JsonView JsonView::operator[](const std::string& key) const {
  const nlohmann::json* member = nullptr;
  if (value_ != nullptr) {
    expect(value_->is_object(), "an object");
    const auto found = value_->find(key);
    if (found != value_->end() && !found->is_null()) member = &*found;
  }
  return {document_, member, path_.empty() ? key : path_ + "." + key};
}

JsonView JsonView::item(Count index) const {
  return {document_, index < size() ? &(*value_)[index] : nullptr,
          fmt::format("{}[{}]", path_, index)};
}

Count JsonView::size() const {
  if (value_ == nullptr) return 0;
  expect(value_->is_array(), "a list");
  return static_cast<Count>(value_->size());
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> all;
  all.reserve(size());
  for (Count i = 0; i < size(); ++i) all.push_back(item(i));
  return all;
}

bool JsonView::flag() const {
  if (value_ == nullptr) return false;
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string JsonView::text(const std::optional<std::string>& fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  expect(value_ != nullptr && value_->is_string(), "text");
  return value_->get<std::string>();
}

double JsonView::number(std::optional<double> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  expect(is_number(), "a number");
  return value_->get<double>();
}

Count JsonView::whole(std::optional<Count> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  const double value = number();
  expect(value >= 0 && value <= 0x1p40 && value == std::floor(value),
         "a whole number from 0 to 2^40");
  return static_cast<Count>(value);
}

std::vector<double> JsonView::numbers(std::vector<double> fallback) const {
  if (value_ == nullptr) return fallback;
  if (size() != std::ssize(fallback)) fail(fmt::format("must be {} numbers", fallback.size()));
  for (Count i = 0; i < size(); ++i) fallback[i] = item(i).number();
  return fallback;
}

Count JsonView::index_in(const JsonView& list) const {
  const Count index = whole();
  if (index >= list.size()) {
    fail(fmt::format("is {}, but {} has {} entries", index, list.path_, list.size()));
  }
  return index;
}

}  // namespace rastersim
