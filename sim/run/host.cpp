#include "sim/run/host.h"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace rastersim {
namespace {

namespace fs = std::filesystem;

constexpr Bytes kNoLimit = std::numeric_limits<Bytes>::max();

Bytes available_memory(const fs::path& meminfo) {
  std::ifstream file(meminfo);
  Bytes kilobytes = 0;
  for (std::string word; file >> word;) {
    if (word == "MemAvailable:" && file >> kilobytes) return kilobytes << 10;
  }
  return kNoLimit;
}

// The least that the group or one above it allows.
Bytes group_limit(fs::path folder, const fs::path& group, const char* name) {
  Bytes least = kNoLimit;
  for (const fs::path& part : group) {
    folder /= part.relative_path();
    Bytes limit = 0;
    if (std::ifstream(folder / name) >> limit) least = std::min(least, limit);
  }
  return least;
}

}  // namespace

int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::thread::hardware_concurrency());  // More than a cpu_set_t holds.
}

Bytes usable_memory(const fs::path& root) {
  Bytes usable = available_memory(root / "proc/meminfo");
  const fs::path groups = root / "sys/fs/cgroup";
  std::ifstream file(root / "proc/self/cgroup");

  // ID:CONTROLLERS:PATH. Version 2 lists no controllers.
  for (std::string id, controllers, group;
       std::getline(std::getline(std::getline(file, id, ':'), controllers, ':'), group);) {
    if (controllers.empty()) usable = std::min(usable, group_limit(groups, group, "memory.max"));
    if (controllers == "memory") {
      usable = std::min(usable, group_limit(groups / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return usable;
}

}  // namespace rastersim
