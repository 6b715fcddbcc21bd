#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <ostream>
#include <set>
#include <string>

#include "sim/run/interrupt_guard.h"

namespace rastersim {

// A folder in which a run's files appear all together or not at all. They are written to a hidden
// folder inside it, and until commit() an earlier run's files are left as they were. Everything
// here throws InputError.
class OutputFolder {
 public:
  // The file that is moved in last: if it is there, so are the others.
  static constexpr const char* kLastFile = "stats.json";

  // Makes it if need be. Refuses one that cannot be written, or that another run is writing.
  explicit OutputFolder(std::filesystem::path path);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Refuses now a name that could not be committed later.
  void expect(const std::string& name) const;

  // Several threads may call these at once.
  void write(const std::string& name, const std::function<void(std::ostream&)>& contents);
  void copy(const std::string& written, const std::string& name);

  // Moves the files in, and removes those that an earlier run wrote. Others are not touched.
  void commit();

  const std::filesystem::path& path() const { return path_; }
  const std::set<std::string>& names() const { return names_; }

 private:
  void discard();

  std::filesystem::path path_;
  std::filesystem::path staging_;
  bool created_ = false;
  int lock_ = -1;
  std::mutex mutex_;  // Held while the set of files changes, and for good once interrupted.
  std::set<std::string> names_;
  std::optional<InterruptGuard> guard_;
};

}  // namespace rastersim
