#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

using StatisticValue = std::variant<Count, double, std::string>;

struct Statistic {
  std::string path;  // Dotted.
  StatisticValue value;
  std::string_view help;
};

// The line that adds a statistic to a list is its one declaration: JSON, CSV, the table and the
// reference are all made from lists.
using StatisticList = std::vector<Statistic>;

// Throws std::out_of_range if there is none.
const StatisticValue& find_statistic(const StatisticList& list, std::string_view path);

// A number with all of its digits, or the text as it is.
std::string statistic_text(const StatisticValue& value);

// 0 where nothing was counted, so that no statistic is ever NaN.
inline double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

}  // namespace rastersim
