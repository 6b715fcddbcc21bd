#pragma once

#include <gtest/gtest.h>

#include "tb/unit/source.h"

namespace rastersim::test {

// With a fault written into its text.
inline UnitSource changed(UnitSource source, const std::string& from, const std::string& to) {
  int places = 0;
  for (SourceFile& file : source.files) {
    const std::size_t at = file.text.find(from);
    if (at == std::string::npos) continue;
    file.text.replace(at, from.size(), to);
    ++places;
  }
  EXPECT_EQ(places, 1) << from;
  return source;
}

}  // namespace rastersim::test
