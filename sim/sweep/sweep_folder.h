#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "sim/sweep/outcome.h"
#include "sim/sweep/pending_file.h"

namespace rastersim {

inline constexpr const char* kResultsFile = "results.csv";
inline constexpr const char* kSweepReportFile = "report.html";

// Where a sweep keeps its finished points, each in a file named by its key. Any number of sweeps
// may share one, with no lock. Everything here throws InputError.
class SweepFolder {
 public:
  // Makes it if need be. Refuses a newer version's, and one with results that are not a sweep's.
  explicit SweepFolder(std::filesystem::path path);

  // Empty if the point is not there, or is damaged.
  std::optional<Outcome> load(const std::string& key) const;

  // Takes the disk space for a point before it runs, so that one that finishes can be stored.
  std::unique_ptr<PendingFile> reserve(const std::string& key) const;

  // Replaces a file whole, or leaves it as it was.
  void write(const std::string& name, std::string_view contents) const;

  // Removes what killed sweeps left of files that are since finished, or older than a month.
  void tidy() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path points_ = path_ / "points";
  std::filesystem::path partial_ = path_ / "partial";
};

}  // namespace rastersim
