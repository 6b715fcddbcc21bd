#include "sim/run/output_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "model/core/errors.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStaging = ".rastersim-incomplete";
constexpr const char* kManifest = ".rastersim-files";  // The last run's files, one a line.

[[noreturn]] void refuse(const fs::path& path, std::string_view reason) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), reason));
}

std::set<std::string> read_manifest(const fs::path& folder) {
  std::set<std::string> names;
  std::ifstream file(folder / kManifest);
  for (std::string name; std::getline(file, name);) {
    if (name.find('/') == name.npos && fs::is_regular_file(folder / name)) names.insert(name);
  }
  return names;
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)), staging_(path_ / kStaging) {
  std::error_code error;
  created_ = fs::create_directories(path_, error);
  if (error) refuse(path_, error.message());
  if (fs::exists(path_ / "sweep.json", error)) {
    refuse(path_, "it holds a sweep; choose another --out");
  }
  expect(kLastFile);
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0) refuse(path_, std::strerror(errno));

  // Some network file systems cannot lock a folder; that is no reason to refuse it.
  const bool taken = flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!taken) fs::remove_all(staging_, error);  // A run that was killed may have left it.
  if (!taken && !error) fs::create_directory(staging_, error);
  if (taken || error) {
    close(lock_);
    refuse(path_, taken ? "another run is writing there" : error.message());
  }
  guard_.emplace([this] {
    mutex_.lock();
    discard();
  });
}

OutputFolder::~OutputFolder() {
  discard();
  guard_.reset();
  close(lock_);
}

void OutputFolder::discard() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
  if (created_) rmdir(path_.c_str());  // Only if it is empty.
}

void OutputFolder::expect(const std::string& name) const {
  std::error_code ignored;
  if (fs::is_directory(fs::symlink_status(path_ / name, ignored))) {
    refuse(path_ / name, "it is a folder");
  }
}

void OutputFolder::write(const std::string& name,
                         const std::function<void(std::ostream&)>& contents) {
  expect(name);
  std::ofstream file;
  {
    const std::lock_guard hold(mutex_);
    file.open(staging_ / name, std::ios::binary);
    if (name != kManifest) names_.insert(name);
  }
  if (file) contents(file);
  file.close();
  if (!file) refuse(path_ / name, std::strerror(errno));
}

void OutputFolder::copy(const std::string& written, const std::string& name) {
  expect(name);
  const std::lock_guard hold(mutex_);
  std::error_code error;
  fs::copy_file(staging_ / written, staging_ / name, error);
  if (error) refuse(path_ / name, error.message());
  names_.insert(name);
}

void OutputFolder::commit() {
  write(kManifest, [this](std::ostream& out) {
    for (const std::string& name : names_) out << name << '\n';
  });
  const std::lock_guard hold(mutex_);
  const auto move_in = [this](const std::string& name) {
    fs::rename(staging_ / name, path_ / name);
  };
  try {
    fs::remove(path_ / kLastFile);
    for (const std::string& name : read_manifest(path_)) fs::remove(path_ / name);
    move_in(kManifest);
    for (const std::string& name : names_) {
      if (name != kLastFile) move_in(name);
    }
    if (names_.contains(kLastFile)) move_in(kLastFile);
  } catch (const fs::filesystem_error& error) {
    refuse(path_, error.code().message());
  }
}

}  // namespace rastersim
