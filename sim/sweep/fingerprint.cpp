#include "sim/sweep/fingerprint.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <chrono>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/printing.h"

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

Fingerprint& Fingerprint::add(std::string_view text) {
  inputs_.append(std::to_string(text.size())).append(1, ':').append(text);
  return *this;
}

Fingerprint& Fingerprint::add(const Settings& settings) {
  for (const auto& [key, value] : settings.values()) add(key).add(value_text(value));

  // Assigning a key its default still overrides what a scene file says.
  for (const std::string& key : settings.overrides) add(key);
  return add("end of settings");
}

Fingerprint& Fingerprint::add_file(const std::filesystem::path& path) {
  std::error_code reported_on_opening;
  if (is_other(path, reported_on_opening)) {
    throw InputError(path.string() + ": a sweep reads its files twice, so it cannot take a pipe");
  }
  std::ifstream file = open_input(path);
  std::string chunk(1 << 18, '\0');
  Fingerprint chunks;
  while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    const XXH128_hash_t hash = XXH3_128bits(chunk.data(), file.gcount());
    chunks.add(fmt::format("{:x} {:x}", hash.high64, hash.low64));
  }
  if (file.bad()) throw InputError(path.string() + ": cannot be read to its end");
  return add(chunks.hex());
}

std::string Fingerprint::hex() const {
  const XXH128_hash_t hash = XXH3_128bits(inputs_.data(), inputs_.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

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
