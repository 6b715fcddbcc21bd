#pragma once

#include <filesystem>
#include <functional>
#include <string>

// The folder in which built units are kept. Any number of processes may use it at once.
namespace rastersim {

// RASTERSIM_CACHE, or else rastersim/ in the user's cache folder.
std::filesystem::path cache_folder();

// A folder in which one process at a time makes an entry of the cache.
class Workshop {
 public:
  explicit Workshop(const std::string& entry);
  ~Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  std::filesystem::path folder;

 private:
  int lock_;
};

// The entry of that name. If there is none, `make` writes the path that it is given, and the entry
// then appears whole or not at all.
std::filesystem::path cached(const std::string& name,
                             const std::function<void(const std::filesystem::path&)>& make);

// Throws InputError for what Workshop or cached() threw.
[[noreturn]] void refuse_cache(const std::filesystem::filesystem_error& error);

}  // namespace rastersim
