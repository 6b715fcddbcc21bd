#include "tests/support/paths.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace rastersim::test {

namespace fs = std::filesystem;

fs::path source_dir() { return RASTERSIM_SOURCE_DIR; }
fs::path build_dir() { return RASTERSIM_BUILD_DIR; }

fs::path extra_scene(std::string_view name) {
  const fs::path folder = RASTERSIM_SCENES;
  return !folder.empty() && fs::exists(folder / name) ? folder / name : fs::path();
}

ScratchDir::ScratchDir() {
  std::string pattern = fs::temp_directory_path() / "rastersim-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string read_bytes(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace rastersim::test
