#include "tb/unit/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "model/core/errors.h"
#include "tb/unit/process.h"

namespace rastersim {

namespace fs = std::filesystem;

fs::path cache_folder() {
  const std::string own = environment("RASTERSIM_CACHE");
  if (!own.empty()) return fs::absolute(own);
  const fs::path all = environment("XDG_CACHE_HOME");
  if (all.is_absolute()) return all / "rastersim";
  const std::string home = environment("HOME");
  if (home.empty()) throw InputError("set HOME or RASTERSIM_CACHE: this RTL has to be built");
  return fs::absolute(home) / ".cache/rastersim";
}

Workshop::Workshop(const std::string& entry)
    : folder(entry + ".work"),
      lock_(open((entry + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)) {
  if (lock_ < 0 || TEMP_FAILURE_RETRY(flock(lock_, LOCK_EX)) != 0) {
    throw fs::filesystem_error("lock", entry, std::error_code(errno, std::generic_category()));
  }
  fs::remove_all(folder);
  fs::create_directory(folder);
}

Workshop::~Workshop() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  close(lock_);
}

fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& make) {
  fs::path entry = cache_folder() / name;
  if (fs::exists(entry)) return entry;
  fs::create_directories(entry.parent_path());
  const Workshop workshop(entry);
  if (fs::exists(entry)) return entry;
  make(workshop.folder / name);
  fs::rename(workshop.folder / name, entry);
  return entry;
}

void refuse_cache(const fs::filesystem_error& error) {
  throw InputError("cannot build RTL in " + cache_folder().string() + ": " +
                   error.code().message() + "; RASTERSIM_CACHE names another folder");
}

}  // namespace rastersim
