#pragma once

#include <filesystem>
#include <string_view>

namespace rastersim {

// A file that appears whole or not at all, even if several hosts write it at once. Everything here
// throws InputError.
class PendingFile {
 public:
  // Until commit() it lies in `workshop`, a folder on the same file system, under the destination's
  // name and a random extension. Takes `reserved` bytes of the disk now.
  PendingFile(std::filesystem::path destination, const std::filesystem::path& workshop,
              std::size_t reserved = 0);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void commit(std::string_view contents);

 private:
  [[noreturn]] void fail(int error);
  void discard();

  std::filesystem::path destination_;
  std::filesystem::path draft_;
  int descriptor_;
};

// False, with errno set, unless all of it was written.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace rastersim
