#pragma once

#include <string>
#include <vector>

#include "sim/check/digest.h"
#include "sim/workloads/workload.h"

namespace rastersim {

// All that a workload's frames and their golden results are made from: the settings with the
// machine taken out. Only this is ever given to the golden model, so sharing by it is safe.
Settings without_machine(Settings settings);

// Points that differ only in their machine.
struct GoldenGroup {
  const Workload* workload;
  Settings settings;  // From without_machine().
  Load load;

  // Both are empty until they are made, and again when the last point has ended.
  std::vector<Frame> frames = {};  // Stays empty if each process makes its own.
  std::vector<FrameDigest> golden = {};
  std::uint64_t checksum = 0;  // Of `golden`.

  // In a child process; then in the parent, with what that returned.
  std::string render_golden() const;
  void take_golden(std::string_view bytes);
};

}  // namespace rastersim
