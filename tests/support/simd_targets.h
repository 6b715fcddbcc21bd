#pragma once

#include <hwy/targets.h>

#include <string>
#include <vector>

// Needs the pipeline's compile definitions, which say what targets it was built for.
namespace rastersim::test {

struct SimdTarget {
  std::string name;
  std::int64_t bit;

  // For the simulations that this process builds from now on.
  void select() const { hwy::SetSupportedTargetsForTest(bit); }
};

// Those that this host can run, widest first.
inline std::vector<SimdTarget> simd_targets() {
  std::vector<SimdTarget> targets;
  for (const std::int64_t bit : hwy::SupportedAndGeneratedTargets()) {
    targets.push_back({hwy::TargetName(bit), bit});
  }
  return targets;
}

}  // namespace rastersim::test
