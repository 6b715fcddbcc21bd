#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/settings/settings.h"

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

}  // namespace rastersim
