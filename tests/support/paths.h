#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rastersim::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

// A file in the folder of extra scenes, or an empty path if it is not there: skip the test then.
std::filesystem::path extra_scene(std::string_view name);

// A new folder, removed with all that it holds.
class ScratchDir {
 public:
  ScratchDir();
  ~ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& path);

}  // namespace rastersim::test
