#include "sim/sweep/sweep_folder.h"

#include <fmt/core.h>

#include <chrono>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;

constexpr const char* kVersionFile = "sweep.json";
constexpr std::size_t kPointBytes = 32 << 10;  // About twice what one needs.
constexpr std::size_t kMaxFileBytes = 16 << 20;

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

void check_version(const fs::path& file) {
  const std::int64_t version = version_of(read_input(file, kMaxFileBytes));
  if (version <= kSweepVersion) return;
  throw InputError(fmt::format("{}: the folder is version {}, and this rastersim reads up to {}",
                               file.string(), version, kSweepVersion));
}

}  // namespace

SweepFolder::SweepFolder(fs::path path) : path_(std::move(path)) {
  // In this order, since another sweep writes the version file before any result.
  const bool has_results = is_there(path_ / kResultsFile) || is_there(path_ / kSweepReportFile);
  const bool has_version = is_there(path_ / kVersionFile);
  if (has_version) check_version(path_ / kVersionFile);
  if (has_results && !has_version) {
    throw InputError(fmt::format("{}: has a {} or {} that no sweep wrote; choose another --out",
                                 path_.string(), kResultsFile, kSweepReportFile));
  }
  for (const fs::path& folder : {points_, partial_}) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
      throw InputError(fmt::format("cannot make {}: {}", folder.string(), error.message()));
    }
  }
  if (!has_version) write(kVersionFile, fmt::format("{{\"version\": {}}}\n", kSweepVersion));
}

std::optional<Outcome> SweepFolder::load(const std::string& key) const {
  try {
    return parse_point(read_input(points_ / (key + ".json"), kMaxFileBytes));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::unique_ptr<PendingFile> SweepFolder::reserve(const std::string& key) const {
  return std::make_unique<PendingFile>(points_ / (key + ".json"), partial_, kPointBytes);
}

void SweepFolder::write(const std::string& name, std::string_view contents) const {
  PendingFile(path_ / name, partial_).commit(contents);
}

void SweepFolder::tidy() const {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::months(1);
  std::error_code gone;  // Another sweep may be tidying too.
  for (const fs::directory_entry& draft : fs::directory_iterator(partial_, gone)) {
    if (is_there(points_ / draft.path().stem()) || draft.last_write_time(gone) < long_ago) {
      fs::remove(draft, gone);
    }
  }
}

}  // namespace rastersim
