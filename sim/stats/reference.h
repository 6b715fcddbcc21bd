#pragma once

#include <string>

namespace rastersim {

// The reference of every statistic, which is docs/statistics.md.
std::string statistics_markdown();

}  // namespace rastersim
