#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/workloads/workload.h"

namespace rastersim {

// A 128-bit name for a sequence of inputs.
class Fingerprint {
 public:
  Fingerprint& add(std::string_view text);
  Fingerprint& add(const Settings& settings);

  // By its contents. Throws InputError unless it is a regular file that can be read.
  Fingerprint& add_file(const std::filesystem::path& path);

  std::string hex() const;

 private:
  std::string inputs_;
};

// A workload, with a fingerprint of what was loaded that does not depend on where its files lie.
struct KnownWorkload {
  Workload workload;
  std::string fingerprint;
};

// Throws InputError, also if a file changes meanwhile.
KnownWorkload load_known_workload(const std::string& name);

}  // namespace rastersim
