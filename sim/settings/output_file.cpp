#include "sim/settings/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "model/core/errors.h"

namespace rastersim {

namespace fs = std::filesystem;

void expect_writable(const fs::path& file) {
  const auto refuse = [&](int error) {
    throw InputError("cannot write " + file.string() + ": " + std::strerror(error));
  };
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) refuse(EISDIR);
  const fs::path target = fs::exists(file, ignored) ? file : file.parent_path() / ".";
  if (access(target.c_str(), W_OK) != 0) refuse(errno);
}

fs::path with_part(fs::path file, const std::string& part) {
  return file.replace_extension("." + part + file.extension().string());
}

}  // namespace rastersim
