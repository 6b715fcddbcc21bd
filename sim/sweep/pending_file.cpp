#include "sim/sweep/pending_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <utility>

#include "model/core/errors.h"

namespace rastersim {
namespace {

// Not mkstemp, whose files the other users of a shared folder could not read.
std::string random_extension() {
  std::random_device random;
  return fmt::format(".{:08x}{:08x}", random(), random());
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path destination, const std::filesystem::path& workshop,
                         std::size_t reserved)
    : destination_(std::move(destination)),
      draft_(workshop / (destination_.filename().string() + random_extension())),
      descriptor_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(errno);
  if (reserved == 0) return;
  if (const int error = posix_fallocate(descriptor_, 0, static_cast<off_t>(reserved))) fail(error);
}

PendingFile::~PendingFile() { discard(); }

void PendingFile::commit(std::string_view contents) {
  // A network file system reports a full disk as late as close.
  if (!write_all(descriptor_, contents) || ftruncate(descriptor_, std::ssize(contents)) != 0 ||
      close(std::exchange(descriptor_, -1)) != 0 ||
      std::rename(draft_.c_str(), destination_.c_str()) != 0) {
    fail(errno);
  }
  draft_.clear();
}

void PendingFile::fail(int error) {
  discard();
  throw InputError(fmt::format("cannot write {}: {}", destination_.string(),
                               std::generic_category().message(error)));
}

void PendingFile::discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!draft_.empty()) unlink(std::exchange(draft_, {}).c_str());
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace rastersim
