#include "sim/stats/statistic.h"

#include <fmt/core.h>

#include <stdexcept>

namespace rastersim {

const StatisticValue& find_statistic(const StatisticList& list, std::string_view path) {
  const auto found = std::ranges::find(list, path, &Statistic::path);
  if (found == list.end()) throw std::out_of_range(fmt::format("no statistic is called {}", path));
  return found->value;
}

std::string statistic_text(const StatisticValue& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

}  // namespace rastersim
