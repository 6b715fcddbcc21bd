#include "model/core/setting_table.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <sstream>

#include "model/core/errors.h"

namespace rastersim {
namespace {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<int> parse_integer(std::string_view text, int min, int max) {
  const std::optional<double> value = parse_number(text);
  if (!value || *value != std::floor(*value) || *value < min || *value > max) return std::nullopt;
  return static_cast<int>(*value);
}

template <class Number>
std::string range_text(std::string_view kind, Number min, Number max) {
  std::ostringstream text;
  text << kind << " from " << min << " to " << max;
  return text.str();
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t substitution = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, substitution}));
    }
  }
  return row.back();
}

}  // namespace

void SettingTable::flag(std::string key, bool& field, std::string help) {
  add({std::move(key), std::move(help), "true or false",
       [&field](std::string_view text) {
         if (text != "true" && text != "false") return false;
         field = text == "true";
         return true;
       },
       [&field] { return field; }});
}

void SettingTable::integer(std::string key, int& field, int min, int max, std::string help) {
  add({std::move(key), std::move(help), range_text("a whole number", min, max),
       [&field, min, max](std::string_view text) {
         const std::optional<int> value = parse_integer(text, min, max);
         field = value.value_or(field);
         return value.has_value();
       },
       [&field] { return std::int64_t{field}; }});
}

void SettingTable::power_of_two(std::string key, int& field, int min, int max, std::string help) {
  add({std::move(key), std::move(help), range_text("a power of two", min, max),
       [&field, min, max](std::string_view text) {
         const std::optional<int> value = parse_integer(text, min, max);
         if (!value || !std::has_single_bit(static_cast<unsigned>(*value))) return false;
         field = *value;
         return true;
       },
       [&field] { return std::int64_t{field}; }});
}

void SettingTable::number(std::string key, double& field, double min, double max,
                          std::string help) {
  add({std::move(key), std::move(help), range_text("a number", min, max),
       [&field, min, max](std::string_view text) {
         const std::optional<double> value = parse_number(text);
         if (!value || *value < min || *value > max) return false;
         field = *value;
         return true;
       },
       [&field] { return field; }});
}

void SettingTable::list(std::string key, std::string domain, ListStore store,
                        std::function<std::vector<double>()> load, std::string help) {
  add({std::move(key), std::move(help), std::move(domain),
       [store = std::move(store)](std::string_view text) {
         constexpr std::string_view kSeparators = ",: []";
         std::vector<double> values;
         for (std::size_t start = text.find_first_not_of(kSeparators); start != text.npos;) {
           const std::size_t end = text.find_first_of(kSeparators, start);
           const std::optional<double> value = parse_number(text.substr(start, end - start));
           if (!value) return false;
           values.push_back(*value);
           start = text.find_first_not_of(kSeparators, end);
         }
         return store(values);
       },
       std::move(load)});
}

void SettingTable::indexed_choice(std::string key, std::vector<std::string> names,
                                  std::function<void(int)> store, std::function<int()> load,
                                  std::string help) {
  std::string domain = "one of ";
  for (const std::string& name : names) domain += name + (&name == &names.back() ? "" : ", ");
  auto parse = [names, store = std::move(store)](std::string_view text) {
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) store(static_cast<int>(found - names.begin()));
    return found != names.end();
  };
  add({std::move(key), std::move(help), std::move(domain), std::move(parse),
       [names = std::move(names), load = std::move(load)] { return names.at(load()); }});
}

const Setting& SettingTable::find(std::string_view key) const {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  if (found != settings_.end()) return *found;

  const auto distance = [key](const Setting& setting) { return edit_distance(key, setting.key); };
  const auto nearest = std::ranges::min_element(settings_, {}, distance);
  const bool close = nearest != settings_.end() && distance(*nearest) <= key.size() / 3;
  throw InputError(
      "unknown setting '" + std::string(key) + "'; " +
      (close ? "did you mean " + nearest->key + "?" : "`rastersim config` lists them"));
}

void SettingTable::set(std::string_view key, std::string_view text) const {
  const Setting& setting = find(key);
  if (!setting.parse(text)) {
    throw InputError(setting.key + " must be " + setting.domain + ", not '" + std::string(text) +
                     "'");
  }
}

}  // namespace rastersim
