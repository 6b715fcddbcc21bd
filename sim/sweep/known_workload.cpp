#include "sim/sweep/known_workload.h"

#include <sys/stat.h>

#include <chrono>

#include "model/core/errors.h"
#include "sim/sweep/fingerprint.h"

namespace rastersim {
namespace {

using Clock = std::chrono::system_clock;

// A time that is still to come is a file server's clock, and no sign of a change.
bool changed_since(const std::filesystem::path& path, Clock::time_point start) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return true;
  const Clock::time_point changed =
      Clock::from_time_t(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  return changed >= start && changed <= Clock::now();
}

}  // namespace

KnownWorkload load_known_workload(const std::string& name) {
  const Clock::time_point start = Clock::now();
  Workload workload(name);
  Fingerprint fingerprint;
  fingerprint.add(std::filesystem::path(name).filename().string());
  for (const std::filesystem::path& file : workload.files()) {
    fingerprint.add_file(file);
    if (changed_since(file, start)) {
      throw InputError(file.string() + ": changed while it was being read; run the sweep again");
    }
  }
  return {std::move(workload), fingerprint.hex()};
}

}  // namespace rastersim
