#include "sim/sweep/fingerprint.h"

#include <fmt/core.h>
#include <xxhash.h>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/settings/printing.h"

namespace rastersim {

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

}  // namespace rastersim
