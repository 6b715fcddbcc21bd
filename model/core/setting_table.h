#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

using SettingValue = std::variant<bool, std::int64_t, double, std::string, std::vector<double>>;

struct Setting {
  std::string key;
  std::string help;
  std::string domain;  // The allowed values, in words that follow "must be".
  std::function<bool(std::string_view)> parse;  // Stores the value; false if it is not allowed.
  std::function<SettingValue()> value;
};

// Binds keys to the fields of settings structs, which must outlive the table. A struct's `declare`
// is the one place that gives its keys, ranges and help; its initializers are the defaults.
class SettingTable {
 public:
  using ListStore = std::function<bool(const std::vector<double>&)>;

  void add(Setting setting) { settings_.push_back(std::move(setting)); }
  void flag(std::string key, bool& field, std::string help);
  void integer(std::string key, int& field, int min, int max, std::string help);
  void power_of_two(std::string key, int& field, int min, int max, std::string help);
  void number(std::string key, double& field, double min, double max, std::string help);

  // Finite numbers between commas, colons or spaces. `store` returns false to refuse them.
  void list(std::string key, std::string domain, ListStore store,
            std::function<std::vector<double>()> load, std::string help);

  // `names` are those of the enumerators, in order from 0.
  template <class Enum>
  void choice(std::string key, Enum& field, std::vector<std::string> names, std::string help) {
    indexed_choice(
        std::move(key), std::move(names), [&field](int index) { field = static_cast<Enum>(index); },
        [&field] { return static_cast<int>(field); }, std::move(help));
  }
  void indexed_choice(std::string key, std::vector<std::string> names,
                      std::function<void(int)> store, std::function<int()> load, std::string help);

  // Both throw InputError: for an unknown key, with the nearest one; for a value, with its domain.
  const Setting& find(std::string_view key) const;
  void set(std::string_view key, std::string_view text) const;

  const std::vector<Setting>& settings() const { return settings_; }

 private:
  std::vector<Setting> settings_;
};

}  // namespace rastersim
