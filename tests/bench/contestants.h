#pragma once

#include <optional>

#include "tests/bench/options.h"
#include "tests/support/simd_targets.h"

namespace rastersim::bench {

enum class Kind : std::uint8_t { kOpenGl, kGolden, kModel };

// Something that draws a frame.
struct Contestant {
  std::string name;
  std::string baseline;  // The contestant that its speed is compared with.
  Kind kind = Kind::kModel;
  std::string rtl = {};   // The stages that run as RTL.
  std::string arch = {};  // A preset.
  std::vector<std::string> sets = {};
  std::optional<test::SimdTarget> simd = {};
  bool same_format = true;  // So it must pass the same samples as the others.
};

// Throws InputError for a name that is no contestant.
std::vector<Contestant> select_contestants(const Options& options);

}  // namespace rastersim::bench
